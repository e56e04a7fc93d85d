// Reads the position of every character from the browser's layout, so that a saved figure breaks lines as the page does.
import type { Placement, Rectangle, TextItem } from './drawing.ts';
import { readFill, readFont, readPaint, readStroke } from './read-style.ts';

/** The distance in ems from the centre of a character's box to its baseline, in Inter. */
const BASELINE_OFFSET = 0.364;
/** Latin, Greek, Cyrillic and symbols, whose characters do not change shape with their neighbours. */
const SEPARABLE_TEXT_PATTERN = /^[\p{sc=Latin}\p{sc=Greek}\p{sc=Cyrillic}\p{sc=Common}]*$/u;

interface CharacterBox {
  character: string;
  parent: Element;
  bounds: Rectangle;
}

type TextStyle = Omit<TextItem, 'type' | 'parts' | 'baseline'>;

export function readHtmlText(node: Text, parent: Element, opacity: number, placement: Placement): TextItem[] {
  const range = document.createRange();
  const boxes = Array.from(node.data.matchAll(/./gsu), ({ 0: character, index }) => {
    range.setStart(node, index);
    range.setEnd(node, index + character.length);
    // After a line break, WebKit also returns an empty box at the end of the previous line.
    const bounds = [...range.getClientRects()].findLast(({ width }) => width > 0);
    return bounds ? [{ character, parent, bounds }] : [];
  });
  const style = getComputedStyle(parent);
  const fill = readPaint(style.color, opacity);
  return splitRuns(boxes.flat()).map((run) =>
    createTextItem(run, { ...placement, font: readFont(style), fill, stroke: null }),
  );
}

/** The browser exposes no character boxes for the value of `input`, so it is one part, in the centre of the field. */
export function readInputText(input: HTMLInputElement, opacity: number, placement: Placement): TextItem {
  const style = getComputedStyle(input);
  const box = { character: input.value, parent: input, bounds: input.getBoundingClientRect() };
  return createTextItem([box], {
    ...placement,
    font: readFont(style),
    fill: readPaint(style.color, opacity),
    stroke: null,
  });
}

export function readSvgText(element: SVGTextElement, opacity: number, placement: Placement): TextItem[] {
  const boxes: CharacterBox[] = [];
  const characterCount = element.getNumberOfChars();
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  let index = 0;
  while (walker.nextNode()) {
    const { parentElement: parent, textContent } = walker.currentNode;
    if (!parent || parent.localName === 'title') continue;
    for (const character of textContent ?? '') {
      // Collapsed spaces have no index.
      if (index >= characterCount || (character === ' ' && (boxes.at(-1)?.character ?? ' ') === ' ')) continue;
      boxes.push({ character, parent, bounds: element.getExtentOfChar(index) });
      index += character.length;
    }
  }

  return splitRuns(boxes).flatMap((run) => {
    const style = getComputedStyle(run[0].parent);
    if (style.visibility !== 'visible') return [];
    return createTextItem(run, {
      ...placement,
      font: readFont(style),
      fill: readFill(style, opacity),
      stroke: readStroke(element, style, opacity),
    });
  });
}

type TextRun = [CharacterBox, ...CharacterBox[]];

/** Splits `boxes` wherever the line or the parent element changes. A run never begins with a space. */
function splitRuns(boxes: CharacterBox[]): TextRun[] {
  const runs: TextRun[] = [];
  for (const box of boxes) {
    const run = runs.at(-1);
    if (run?.[0].parent === box.parent && Math.abs(run[0].bounds.y - box.bounds.y) < box.bounds.height / 2)
      run.push(box);
    else if (box.character.trim()) runs.push([box]);
  }
  return runs;
}

function createPart(boxes: CharacterBox[]): TextItem['parts'][number] {
  const left = Math.min(...boxes.map(({ bounds }) => bounds.x));
  const right = Math.max(...boxes.map(({ bounds }) => bounds.x + bounds.width));
  return { text: boxes.map(({ character }) => character).join(''), x: (left + right) / 2 };
}

function createTextItem(run: TextRun, style: TextStyle): TextItem {
  const { y, height } = run[0].bounds;
  const wholePart = createPart(run);
  return {
    type: 'text',
    ...style,
    parts: SEPARABLE_TEXT_PATTERN.test(wholePart.text) ? run.map((box) => createPart([box])) : [wholePart],
    baseline: y + height / 2 + BASELINE_OFFSET * style.font.size,
  };
}
