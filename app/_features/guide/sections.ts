import { SCENES } from '#lib/scenes/registry.ts';

/** The guide's table of contents. A scene is listed only once the guide has a section on it. */
export const GUIDE_SECTION_IDS = [
  'problem',
  'draw',
  'explore',
  'run',
  'neuron',
  'certificate',
  'endings',
  'theorem',
  'xor',
  'losses',
  'glossary',
  'own-data',
  'practice',
] as const;
export type SectionId = (typeof GUIDE_SECTION_IDS)[number];

const SECTIONS = { ...SCENES, 'own-data': { title: 'Your own data' }, practice: { title: 'Practice' } };

export function getSectionTitle(sectionId: SectionId): string {
  return SECTIONS[sectionId].title;
}
