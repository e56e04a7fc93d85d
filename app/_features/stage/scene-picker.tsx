import { ChevronDown } from 'lucide-react';
import type { ReactNode } from 'react';
import type { HostProps } from '../host/host-props.ts';
import { SceneSelect } from '../host/run-controls.tsx';

/** A transparent select over the scene's title. A visible one would be as wide as the longest title. */
export function ScenePicker(props: HostProps): ReactNode {
  return (
    <>
      <ChevronDown data-slide-control className="size-5 shrink-0 text-muted" />
      <span className="absolute inset-y-0 -left-2 right-0 flex rounded-lg outline-accent hover:bg-accent/10 has-focus-visible:outline-2">
        <SceneSelect {...props} className="min-h-0! w-full cursor-pointer text-base opacity-0" />
      </span>
    </>
  );
}
