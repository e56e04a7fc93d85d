/** A worksheet that the app opens inherits the app's content security policy, which allows this style by its hash. */
export const WORKSHEET_STYLE = `
@page { margin: 14mm }
body { font: 10pt/1.35 Inter, system-ui, sans-serif; color: #000; background: #fff; max-width: 182mm; margin: auto }
section { break-after: page; padding-top: 4mm }
section:last-child { break-after: auto }
header { display: flex; justify-content: space-between; align-items: baseline; gap: 6mm }
header span { white-space: nowrap }
h1 { font-size: 14pt; margin: 0 0 2mm; overflow-wrap: anywhere }
p { margin: 0 0 1mm; overflow-wrap: anywhere }
svg { display: block; margin: 3mm auto; font-size: 7px; overflow: visible }
table { width: 100%; border-collapse: collapse; margin-bottom: 3mm; font-size: 9pt; font-variant-numeric: tabular-nums }
th, td { border: 0.5pt solid #666; padding: 0 1mm; height: 7mm; text-align: center }
tr { break-inside: avoid }
.blank th:nth-child(n + 5) { width: 9% }
.blank th:is(:nth-child(5), :nth-child(10)) { width: 15% }
.long { font-size: 7pt; overflow-wrap: anywhere }
.end td { border-bottom: 1.5pt solid #000 }
@media screen { section { padding: 10mm 4mm; border-bottom: 1px dashed #999 } }`;
