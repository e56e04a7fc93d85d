import { CERTIFICATE_SCENE } from './certificate/definition.ts';
import { DRAW_SCENE } from './draw/definition.ts';
import { ENDINGS_SCENE } from './endings/definition.ts';
import { EXPLORE_SCENE } from './explore/definition.ts';
import { GLOSSARY_SCENE } from './glossary/definition.ts';
import { LOSSES_SCENE } from './losses/definition.ts';
import { NEURON_SCENE } from './neuron/definition.ts';
import { PROBLEM_SCENE } from './problem/definition.ts';
import { RUN_SCENE } from './run/definition.ts';
import { THEOREM_SCENE } from './theorem/definition.ts';
import { XOR_SCENE } from './xor/definition.ts';

/** In the order of the Scene menu and the clicker. */
export const SCENES = {
  problem: PROBLEM_SCENE,
  draw: DRAW_SCENE,
  explore: EXPLORE_SCENE,
  run: RUN_SCENE,
  neuron: NEURON_SCENE,
  certificate: CERTIFICATE_SCENE,
  endings: ENDINGS_SCENE,
  theorem: THEOREM_SCENE,
  xor: XOR_SCENE,
  losses: LOSSES_SCENE,
  glossary: GLOSSARY_SCENE,
};

export type SceneName = keyof typeof SCENES;
export const SCENE_NAMES = Object.keys(SCENES) as SceneName[];

/** A room opens on this scene. It holds the lobby and the vote card, and replaces a scene that a vote hides. */
export const DEFAULT_SCENE = 'run' satisfies SceneName;
