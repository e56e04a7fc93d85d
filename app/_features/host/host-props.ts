import type { HostClient } from '#lib/client/host-client.ts';
import type { CommandDispatcher } from '#lib/client/host-commands.ts';
import type { ConsoleSlices, ProjectorSlices } from '#lib/room/core/slices.ts';

/** Props of the controls that the guide's figures also use. */
export interface RunControlProps {
  host: CommandDispatcher;
  slices: ProjectorSlices;
}

/** Props of the components that the stage and the console share. */
export interface HostProps extends RunControlProps {
  host: HostClient;
}

/** Props of the components that only the console shows, because they hold answers or students' identities. */
export interface ConsoleProps extends HostProps {
  slices: ConsoleSlices;
}
