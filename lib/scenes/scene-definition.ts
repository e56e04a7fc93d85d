// The contract of a scene. Every page downloads every definition, so each is plain data and imports no computation.
import type { QuestionFormatName } from '../questions/question-formats.ts';

interface FieldBase<Name extends string> {
  /** The key in `SceneState`. It must be unique across all scenes. */
  name: Name;
  /** The key in events and plan files. Write it as a literal, and never change it after a release. */
  storedName: string;
  /** Whether the scene's component may set the field through `onChange`. */
  isEditable?: boolean;
}

/** A value that a room stores for a scene. `defaultValue` is part of the stored format. */
export type SceneField = FieldBase<string> & {
  /** Whether a plan's stop records the value. If not, arriving at a stop restores `defaultValue`. */
  isSavedInPlan?: boolean;
  /**
   * The value in a stored stop that is on this scene and omits the field. It lets earlier plans keep their view when
   * `defaultValue` selects a new one. It is part of the stored format.
   */
  omittedStopValue?: boolean | number;
  /** Whether a change of the dataset or the options restores `defaultValue`. */
  resetsWithRun?: boolean;
  /** Whether a student's own value outlasts the instructor's changes. By default any such change discards it. */
  isIndependent?: boolean;
} & (
    | { type: 'boolean'; defaultValue: boolean }
    | { type: 'integer'; defaultValue: number; min: number; max: number }
    /** Null, or (w₁, w₂, b) as decimal text. */
    | { type: 'weights'; defaultValue: null }
    /** Null, or text that the scene's component parses. The server checks only its length. */
    | { type: 'text'; defaultValue: null; maxLength: number }
    /** Null, or an object of non-negative integers. `storedKeys` maps each of its keys to the stored one. */
    | { type: 'indices'; defaultValue: null; storedKeys: Record<string, string> }
  );

/** A position from 0 to `lastPosition`, independent of the run's, that Step, Epoch, Back, Reset and Play move. */
export interface Demo<Name extends string = string> extends FieldBase<Name> {
  lastPosition: number;
  /** How far Step and Back move. It defaults to 1. Play always advances by 1. */
  positionsPerStep?: number;
  positionsPerEpoch: number;
  /** For a demo whose positions are slides: the title of each in a plan's list of stops. */
  positionTitles?: readonly string[];
  /** An integer field that "New start" sets to a random value below 2³¹. */
  seedField?: Name;
}

export interface SceneView<Name extends string = string> {
  /** For a scene with several views: the values of its editable fields that select this one. */
  selector?: Record<string, boolean | number>;
  /** Distinguishes a demo from the scene's other views in a plan's list of stops. */
  subtitle?: string;
  /** What Step, Epoch, Back, Reset and Play act on. */
  controlTarget: 'run' | Demo<Name> | null;
  /** Whether the view has nothing to step through unless the room's dataset is separable. */
  requiresSeparableData?: boolean;
  /** Whether the view shows if the room's run converges. A question about that is then not scored. */
  disclosesRunOutcome?: boolean;
  /** Whether the view draws the room's dataset. If so, its demo restarts whenever the run does. */
  showsRoomDataset: boolean;
  /** From this position of its demo, the view may draw example data instead, so it names its dataset itself. */
  firstExamplePosition?: number;
  /**
   * If true, the component must hide whatever leaks the answer while `isQuestionPending`. If false, the default scene
   * replaces it during a vote.
   */
  isShownDuringVote: boolean;
  /**
   * The question that goes with the view. The room selects it while the view is displayed, the clicker asks it before it
   * leaves the view, and its reveal stays in the view. Its type's `subject` must be `dataset`.
   */
  questionFormat?: QuestionFormatName;
}

export interface SceneDefinition {
  /** The scene's name in events and plan files. Write it as a literal, and never change it after a release. */
  storedName: string;
  title: string;
  /** The digit or lower-case letter that shows the scene, or null for none. It is independent of the scene order. */
  shortcutKey: string | null;
  fields: readonly SceneField[];
  /** In the order in which a clicker visits them. */
  views: readonly [SceneView, ...SceneView[]];
}

/** A view that displays the room's run. */
export const RUN_VIEW = { controlTarget: 'run', showsRoomDataset: true, isShownDuringVote: true } as const;
