import { type ReactNode, useEffect } from 'react';
import { getDisplayedScene } from '#lib/scenes/controls.ts';
import { DEFAULT_SCENE, SCENES } from '#lib/scenes/registry.ts';
import type { ProjectorSlices } from '#lib/room/core/slices.ts';
import { useLesson } from '../scenes/use-lesson.ts';
import { RunAnnouncer } from '../room/run-announcer.tsx';
import { QuestionScene } from '../questions/question-scene.tsx';
import { RunScene } from '../scenes/run/run-scene.tsx';
import { preloadScenes, LazyScene } from '../scenes/lazy-scene.tsx';
import type { SceneProps } from '../scenes/scene-props.ts';
import { ProjectorHeader } from './projector-header.tsx';
import type { JoinInfo } from './join-info.ts';
import { Lobby } from './lobby.tsx';
import { ResultPanel } from './result-panel.tsx';
import { VotePanel } from './vote-panel.tsx';
import { VoteStrip } from './vote-strip.tsx';

interface ProjectorProps {
  joinInfo: JoinInfo;
  slices: ProjectorSlices;
  /** The host controls that the stage adds. The screen page omits them. */
  controls?: Pick<SceneProps, 'onChange'> & { areHidden: boolean } & Record<
      'titleControl' | 'headerAction' | 'controlBar' | 'lobbyAction' | 'voteAction',
      ReactNode
    >;
}

/** The projected view. It receives only slices that are safe to project. */
export function Projector({ joinInfo, slices, controls }: ProjectorProps): ReactNode {
  const { outcome, tally } = slices;
  const { question, sceneProps } = useLesson(slices);
  const { run, runSnapshot, sceneState, isQuestionPending } = sceneProps;
  const scene = getDisplayedScene(sceneState, question, isQuestionPending);
  useEffect(preloadScenes, []);

  const voteProps = question && { question, slices, runSnapshot, action: controls?.voteAction };
  const votePanel = voteProps && (isQuestionPending ? <VotePanel {...voteProps} /> : <ResultPanel {...voteProps} />);
  const isRunPlotted = scene === DEFAULT_SCENE && !sceneState.showsRunHistory;

  let content: ReactNode = scene && <LazyScene name={scene} {...sceneProps} onChange={controls?.onChange} />;
  if (question && !scene) {
    content = (
      <QuestionScene question={question} answerCounts={outcome?.answerCounts}>
        {votePanel}
      </QuestionScene>
    );
  } else if (scene === DEFAULT_SCENE) {
    const lobby =
      run.t === 0 && !slices.controls.hasStarted ? (
        <Lobby
          joinInfo={joinInfo}
          joinedCount={tally.joinedCount}
          runSnapshot={runSnapshot}
          action={controls?.lobbyAction}
        />
      ) : null;
    content = (
      <RunScene
        {...sceneProps}
        onChange={controls?.onChange}
        panel={votePanel ?? lobby}
        emphasis={question ? (isQuestionPending ? 'next' : 'answered') : 'visited'}
      />
    );
  }

  return (
    <div
      data-controls-hidden={controls?.areHidden}
      className="flex min-h-dvh flex-col projector:h-dvh projector:overflow-hidden"
    >
      <ProjectorHeader
        joinInfo={joinInfo}
        slices={slices}
        action={controls?.headerAction}
        title={SCENES[scene ?? sceneState.scene].title}
        titleControl={controls?.titleControl}
      />
      <main className="@container flex min-h-0 flex-1 flex-col gap-2 px-6 py-2">
        <div className="min-h-0 flex-1">{content}</div>
        {voteProps && scene && !isRunPlotted && <VoteStrip {...voteProps} />}
      </main>
      {controls?.controlBar}
      <RunAnnouncer runSnapshot={runSnapshot} question={question} sceneState={sceneState} />
    </div>
  );
}
