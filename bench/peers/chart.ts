import { formatGroupedInteger } from '../../lib/notation/notation.ts';
import { COLORS } from '../../tailwind.config.ts';
import type { SummaryMetrics } from './targets.ts';

const PANELS: [keyof SummaryMetrics, string][] = [
  ['lectureCpuMs', 'Server CPU for a lecture, ms'],
  ['joinMs', 'Time until all have joined, ms'],
  ['stepP50Ms', 'Step latency to the last phone, ms'],
  ['ackP99Ms', 'Vote latency in a burst, p99, ms'],
];
const [PANEL_WIDTH, LABEL_WIDTH, MAX_BAR_WIDTH, ROW_HEIGHT, HEADER_HEIGHT] = [410, 120, 225, 24, 44];

/** Returns an SVG with one bar chart for each entry of `PANELS`. Every bar starts at zero. */
export function renderChart(metricsByTarget: Record<string, SummaryMetrics>, studentCount: number): string {
  const entries = Object.entries(metricsByTarget);
  const panelHeight = ROW_HEIGHT * (entries.length + 2);
  const panels = PANELS.map(([metricName, title], panelIndex) => {
    const maxValue = Math.max(...entries.map(([, metrics]) => metrics[metricName]));
    const bars = entries.map(([name, metrics], rowIndex) => {
      const [y, barWidth] = [ROW_HEIGHT * (rowIndex + 1), Math.round((MAX_BAR_WIDTH * metrics[metricName]) / maxValue)];
      const color = COLORS[name === 'perceptron-live' ? 'accent' : 'subtle'][0];
      return `<text y="${y}">${name}</text><rect x="${LABEL_WIDTH}" y="${y - 13}" width="${barWidth}" height="17" fill="${color}"/><text x="${LABEL_WIDTH + barWidth + 6}" y="${y}">${formatGroupedInteger(Math.round(metrics[metricName]))}</text>`;
    });
    const translation = `${20 + PANEL_WIDTH * (panelIndex % 2)} ${HEADER_HEIGHT + 20 + panelHeight * Math.floor(panelIndex / 2)}`;
    return `<g transform="translate(${translation})"><text font-weight="bold">${title}</text>\n${bars.join('\n')}</g>`;
  });
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${2 * PANEL_WIDTH + 20} ${HEADER_HEIGHT + 2 * panelHeight}" font-family="system-ui, sans-serif" font-size="13" fill="${COLORS.foreground[0]}">
<rect width="100%" height="100%" fill="${COLORS.card[0]}"/>
<text x="20" y="28" font-size="15">${formatGroupedInteger(studentCount)} students. Shorter is better. Only socketio-stock and perceptron-live store votes.</text>
${panels.join('\n')}
</svg>
`;
}
