// A snapshot contains all of a view's slices, so the presence of one slice specific to that view implies the others.
import type { ClassSlices, ConsoleSlices, ProjectorSlices, Update } from '../room/core/slices.ts';

export function selectClassSlices(slices: Update | null): (Update & ClassSlices) | null {
  return slices?.run ? (slices as Update & ClassSlices) : null;
}

export function selectProjectorSlices(slices: Update | null): ProjectorSlices | null {
  return slices?.controls ? (slices as ProjectorSlices) : null;
}

export function selectConsoleSlices(slices: Update | null): ConsoleSlices | null {
  return slices?.roster ? (slices as ConsoleSlices) : null;
}
