// Subsets the font. Otherwise a few mathematical symbols would make every student download over 120 kB of font files.
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { basename } from 'node:path';
import subsetFont from 'subset-font';

const OUTPUT_DIRECTORY = '.generated';

/** Keyed by the font file that contains them. An unlisted symbol still renders, but loads Inter's full file. */
const SYMBOLS_BY_FONT_FILE = {
  '@fontsource-variable/inter/files/inter-extra-wght-normal.woff2': '≈≠≤≥←→⇒√₀₁₂⁰⁴⁵⁶⁷⁸⁹⁻',
  '@fontsource-variable/inter/files/inter-greek-wght-normal.woff2': 'ηθΣ',
  '@fontsource-variable/inter/files/inter-latin-ext-wght-normal.woff2': 'ŷ',
  // From a distance, Inter's γ cannot be distinguished from the label y, which shares formulas with it.
  '@fontsource-variable/stix-two-text/files/stix-two-text-greek-wght-italic.woff2': 'γ',
};

/** Writes fonts that contain only `SYMBOLS_BY_FONT_FILE`, and the style sheet that app/globals.css imports. */
export async function buildFontSubsets(): Promise<void> {
  await mkdir(OUTPUT_DIRECTORY, { recursive: true });
  const fontFaceRules: string[] = [];
  for (const [fontFile, symbols] of Object.entries(SYMBOLS_BY_FONT_FILE)) {
    const fileName = basename(fontFile);
    const sourceFont = await readFile(new URL(import.meta.resolve(fontFile)));
    await writeFile(
      `${OUTPUT_DIRECTORY}/${fileName}`,
      await subsetFont(sourceFont, symbols, { targetFormat: 'woff2' }),
    );

    const unicodeRange = Array.from(symbols, (symbol) => `U+${symbol.charCodeAt(0).toString(16)}`).join();
    fontFaceRules.push(`@font-face {
      font-family: 'Inter Variable';
      font-weight: 100 900;
      font-display: swap;
      src: url('./${fileName}');
      unicode-range: ${unicodeRange};
    }`);
  }
  await writeFile(`${OUTPUT_DIRECTORY}/fonts.css`, fontFaceRules.join('\n'));
}
