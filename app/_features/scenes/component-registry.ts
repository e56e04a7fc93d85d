import type { ComponentType, ReactNode } from 'react';
import type { SceneName } from '#lib/scenes/registry.ts';
import { renderNeuronVoteFigure } from './neuron/neuron-diagram.tsx';
import type { SceneProps } from './scene-props.ts';

interface SceneComponents {
  load: () => Promise<ComponentType<SceneProps>>;
  /**
   * Replaces the plot on the student page during a vote, unless it returns null. It is part of that page's first
   * download, because a vote must not wait for a scene to load.
   */
  renderVoteFigure?: (props: SceneProps, className: string) => ReactNode;
}

export const SCENE_COMPONENTS: Record<SceneName, SceneComponents> = {
  problem: { load: async () => (await import('./problem/problem-scene.tsx')).ProblemScene },
  draw: { load: async () => (await import('./draw/draw-scene.tsx')).DrawScene },
  explore: { load: async () => (await import('./explore/explore-scene.tsx')).ExploreScene },
  run: { load: async () => (await import('./run/run-scene.tsx')).RunScene },
  neuron: {
    load: async () => (await import('./neuron/neuron-scene.tsx')).NeuronScene,
    renderVoteFigure: renderNeuronVoteFigure,
  },
  certificate: { load: async () => (await import('./certificate/certificate-scene.tsx')).CertificateScene },
  endings: { load: async () => (await import('./endings/endings-scene.tsx')).EndingsScene },
  theorem: { load: async () => (await import('./theorem/theorem-scene.tsx')).TheoremScene },
  xor: { load: async () => (await import('./xor/xor-scene.tsx')).XorScene },
  losses: { load: async () => (await import('./losses/losses-scene.tsx')).LossesScene },
  glossary: { load: async () => (await import('./glossary/glossary-scene.tsx')).GlossaryScene },
};
