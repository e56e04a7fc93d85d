import { expect, test } from 'vitest';
import { GLOSSARY_DEMO } from '#lib/scenes/glossary/definition.ts';
import { TERM_IDS } from '#lib/scenes/glossary/glossary.ts';

test('the glossary has one position for each term', () => {
  expect(TERM_IDS).toHaveLength(GLOSSARY_DEMO.lastPosition + 1);
});

test('the terms keep the indices that rooms and plans store', () => {
  expect(TERM_IDS.slice(0, 10).join(' ')).toBe(
    'activation boundary update-rule epoch separability margin theorem xor network backpropagation',
  );
});
