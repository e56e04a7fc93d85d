import { type ReactNode, useState } from 'react';
import { useStore } from 'zustand';
import { computeRunningScore, getVoteStatus } from '#lib/client/vote-state.ts';
import { DEFAULT_SCENE, SCENES } from '#lib/scenes/registry.ts';
import { needsDedicatedScene } from '#lib/questions/registry.ts';
import { isPending } from '#lib/questions/question.ts';
import { getEffectiveChange, type LocalChange } from '#lib/scenes/local-scene-state.ts';
import type { SceneChange } from '#lib/scenes/scene-state.ts';
import { useLesson } from '../scenes/use-lesson.ts';
import { RunAnnouncer } from '../room/run-announcer.tsx';
import { FormError } from '#app/_ui/form-fields.tsx';
import { Plot } from '../plot/plot.tsx';
import { WhatIfNote } from '../questions/question-scene.tsx';
import { QuestionWeights } from '../questions/step-question.tsx';
import { QUESTION_VIEWS } from '../questions/view-registry.ts';
import { SCENE_COMPONENTS } from '../scenes/component-registry.ts';
import { LazyScene } from '../scenes/lazy-scene.tsx';
import type { SceneProps } from '../scenes/scene-props.ts';
import { StepSummary } from './step-summary.tsx';
import { IdentityBar, type JoinedStudentProps } from './identity-bar.tsx';
import { EXPLANATION_CLASSES, FIGURE_CLASSES, StudentLayout, RunHeader } from './student-layout.tsx';
import { VoteResult } from './vote-result.tsx';
import { useAnswerControls } from './use-answer-controls.ts';
import { VoteForm } from './vote-form.tsx';

/** Shows the instructor's scene, except that a question is always shown with its own figure and controls. */
export function LectureView(props: JoinedStudentProps): ReactNode {
  const { student, slices } = props;
  const { question, sceneProps } = useLesson(slices);
  const { runSnapshot, sceneState, isQuestionPending } = sceneProps;
  const voteState = useStore(student.voteState);
  const voteStatus = getVoteStatus(question, voteState);
  const answerControls = useAnswerControls(question, voteStatus, student.submitVote);

  const voteForm = isPending(question) && (
    <VoteForm question={question} voteStatus={voteStatus} answerControls={answerControls} />
  );

  let header: ReactNode;
  let figure: ReactNode;
  let panel: ReactNode;
  if (question && needsDedicatedScene(question)) {
    const { Figure, Explanation } = QUESTION_VIEWS[question.questionType];
    header = (
      <div className="text-xs">
        {question.whatIf && <WhatIfNote />}
        <QuestionWeights question={question} className="text-lg font-bold tracking-tight" />
      </div>
    );
    figure = <Figure question={question} answerControls={answerControls} className={FIGURE_CLASSES} />;
    panel = voteForm || (
      <div className={EXPLANATION_CLASSES}>
        <Explanation question={question} />
      </div>
    );
  } else if (isQuestionPending || (sceneState.scene === DEFAULT_SCENE && (question || !sceneState.showsRunHistory))) {
    header = <RunHeader runSnapshot={runSnapshot} isCompact={question?.state === 'revealed'} />;
    figure = SCENE_COMPONENTS[sceneState.scene].renderVoteFigure?.(sceneProps, FIGURE_CLASSES) ?? (
      <Plot
        runSnapshot={runSnapshot}
        emphasis={isQuestionPending ? 'next' : question ? 'answered' : 'visited'}
        className={FIGURE_CLASSES}
      />
    );
    const hasScore = computeRunningScore(voteState).answeredCount > 0;
    panel = voteForm || <StepSummary {...sceneProps} isCompact={question !== null} hasScore={hasScore} />;
  } else {
    panel = (
      <>
        <h2 className="-mb-1 text-sm font-semibold text-accent">{SCENES[sceneState.scene].title}</h2>
        <SyncedScene {...sceneProps} />
      </>
    );
  }

  return (
    <>
      <StudentLayout identityBar={<IdentityBar {...props} />} header={header} figure={figure}>
        <FormError message={voteState.rejectionMessage} />
        <div role="status" className="empty:absolute">
          {question?.state === 'revealed' && <VoteResult question={question} voteStatus={voteStatus} />}
        </div>
        {panel}
      </StudentLayout>
      <RunAnnouncer runSnapshot={runSnapshot} question={question} sceneState={sceneState} />
    </>
  );
}

/** A student can override the scene state locally, by selecting a row or moving a slider. */
function SyncedScene({ sceneState, ...props }: SceneProps): ReactNode {
  const [localChange, setLocalChange] = useState<LocalChange | null>(null);
  const base = { setup: props.setup, sceneState };
  const ownChange = getEffectiveChange(localChange, base);
  const handleChange = (change: SceneChange): void =>
    setLocalChange((previous) => ({ base, change: { ...getEffectiveChange(previous, base), ...change } }));
  return (
    <div data-student-scene className="@container">
      <div className="@3xl:h-[38rem]">
        <LazyScene
          name={sceneState.scene}
          {...props}
          sceneState={{ ...sceneState, ...ownChange }}
          onChange={handleChange}
          onFollowHost={Object.keys(ownChange).length > 0 ? () => setLocalChange(null) : undefined}
        />
      </div>
    </div>
  );
}
