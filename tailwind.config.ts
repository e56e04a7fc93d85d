import type { Config } from 'tailwindcss';
import plugin from 'tailwindcss/plugin';

/** Colour tokens, as [light, dark]. `positive` and `negative` are reserved for the two class labels. */
export const COLORS = {
  page: ['#f5f5f1', '#101418'],
  card: ['#ffffff', '#1a2027'],
  foreground: ['#141b24', '#eef1f4'],
  muted: ['#505a66', '#a5afbb'],
  subtle: ['#8a939e', '#717c89'],
  divider: ['#dcdfe0', '#313a45'],
  accent: ['#096b5f', '#4fd1bc'],
  'accent-soft': ['#e0f1ed', '#163733'],
  'on-accent': ['#ffffff', '#06221e'],
  positive: ['#1a5fd6', '#6ea8ff'],
  negative: ['#d96400', '#ffa24d'],
  /** `negative`, darkened to the contrast that text needs. */
  'negative-text': ['#ad4c00', '#ffa24d'],
  /** A third line colour, for plots that have more kinds of line than `foreground` and `accent` can distinguish. */
  secondary: ['#a02aa8', '#e59bf0'],
} as const;

const colorNames = Object.keys(COLORS);

function buildColorVariables(schemeIndex: 0 | 1): Record<string, string> {
  return Object.fromEntries(Object.entries(COLORS).map(([name, values]) => [`--${name}`, values[schemeIndex]]));
}

/**
 * The type sizes of the lesson, as [elsewhere, projected, line height]. A scene uses only these, so that one component
 * fits a phone, the guide and the stage. At 1080p the projected sizes are 32, 32, 44 and 60 px.
 */
const TYPE_SIZES = {
  /** Labels in a figure. Its shapes scale by the same size. */
  figure: ['clamp(0.75rem, 1.8cqw, 1rem)', '1.35rem', '1.2'],
  body: ['clamp(1rem, 2cqw, 1.125rem)', '1.35rem', '1.3'],
  /** A question's data and choices, and arithmetic. */
  lead: ['clamp(1.125rem, 2.6cqw, 1.375rem)', '1.85rem', '1.25'],
  /** A question, its answer, or the one statement of a scene. */
  headline: ['clamp(1.25rem, 3.2cqw, 1.75rem)', '2.5rem', '1.1'],
} as const;

function buildSizeVariables(sizeIndex: 0 | 1): Record<string, string> {
  return Object.fromEntries(Object.entries(TYPE_SIZES).map(([name, values]) => [`--${name}-size`, values[sizeIndex]]));
}

const PROJECTOR_MEDIA_QUERY = '@media (min-width: 700px)';

export default {
  theme: {
    colors: {
      ...Object.fromEntries(colorNames.map((name) => [name, `var(--${name})`])),
      transparent: 'transparent',
      black: '#000000',
      white: '#ffffff',
    },
    fontFamily: { sans: ['Inter Variable', 'system-ui', 'sans-serif'] },
    extend: {
      fontSize: Object.fromEntries(
        Object.entries(TYPE_SIZES).map(([name, [, , lineHeight]]) => [name, [`var(--${name}-size)`, lineHeight]]),
      ),
      keyframes: {
        'dash-offset': { from: { strokeDashoffset: '0' }, to: { strokeDashoffset: '-1' } },
        'fade-in': { from: { opacity: '0' } },
      },
      animation: {
        'dash-offset': 'dash-offset 400ms ease-in-out',
        'delayed-fade-in': 'fade-in 500ms 1200ms backwards',
      },
      spacing: Object.fromEntries([0.5, 1, 1.5, 2, 3, 4, 6, 8, 12].map((step) => [step, `${step / 4}rem`])),
    },
  },
  plugins: [
    plugin((api) => {
      api.addBase({
        ':root': { ...buildColorVariables(0), ...buildSizeVariables(0), colorScheme: 'light' },
        // Projectors wash out dark themes, so a projected page stays light. So does a figure while it is saved.
        '@media screen and (prefers-color-scheme: dark)': {
          ':root:not(:has([data-projected]), [data-light-theme])': { ...buildColorVariables(1), colorScheme: 'dark' },
        },
        // A projected page is at least 64 × 45 rem on any display, which makes 1 rem 24 px at 1080p.
        [PROJECTOR_MEDIA_QUERY]: {
          ':root:has([data-projected])': { ...buildSizeVariables(1), fontSize: 'min(100vw / 64, 100vh / 45)' },
        },
      });
      api.addVariant('projector', PROJECTOR_MEDIA_QUERY);
      api.addVariant('widescreen', '@media (min-width: 700px) and (min-aspect-ratio: 17/10)');
    }),
  ],
} satisfies Config;
