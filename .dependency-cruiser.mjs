import { readdirSync } from 'node:fs';
import { join } from 'node:path';

// Each table lists the entries of one directory, with the other entries that each may import. A row may name only rows
// above it, so there can be no cycle. Type imports count.

const LIB_IMPORTS = {
  auth: [],
  perceptron: [],
  notation: ['perceptron'],
  plot: ['perceptron', 'notation'],
  questions: ['perceptron', 'notation', 'plot'],
  diagnosis: ['perceptron', 'notation', 'plot', 'questions'],
  scenes: ['perceptron', 'notation', 'plot', 'questions'],
  grading: ['questions'],
  room: ['auth', 'perceptron', 'notation', 'plot', 'questions', 'diagnosis', 'scenes', 'grading'],
  protocol: ['auth', 'perceptron', 'room'],
  formats: ['perceptron', 'notation', 'plot', 'questions', 'diagnosis', 'scenes', 'grading', 'room', 'protocol'],
  client: ['perceptron', 'questions', 'scenes', 'grading', 'room', 'protocol', 'formats'],
};

const SERVER_IMPORTS = {
  storage: [],
  observability: ['storage'],
  auth: ['storage'],
  rooms: ['storage', 'observability', 'auth'],
  http: ['observability', 'auth', 'rooms'],
  realtime: ['observability', 'auth', 'rooms', 'http'],
  'server.ts': ['storage', 'observability', 'auth', 'rooms', 'http', 'realtime'],
  cli: ['storage', 'observability', 'auth', 'rooms', 'http', 'server.ts'],
};

const FEATURE_IMPORTS = {
  'figure-export': [],
  math: [],
  plot: [],
  editor: ['plot'],
  questions: ['math', 'plot'],
  room: ['questions'],
  home: ['plot', 'room'],
  scenes: ['math', 'plot', 'room'],
  student: ['math', 'plot', 'questions', 'room', 'scenes'],
  projector: ['math', 'questions', 'room', 'scenes'],
  screen: ['room', 'projector'],
  host: ['editor', 'questions', 'room', 'projector'],
  guide: ['figure-export', 'math', 'editor', 'questions', 'room', 'scenes', 'host'],
  plan: ['questions', 'host'],
  roster: ['host'],
  report: ['figure-export', 'math', 'questions', 'host', 'roster'],
  stage: ['figure-export', 'editor', 'room', 'home', 'scenes', 'projector', 'host', 'plan'],
  console: ['math', 'editor', 'questions', 'room', 'home', 'scenes', 'projector', 'host', 'plan', 'roster', 'report'],
};

const ROUTE_PATTERN = '^(app/[^_]|pages/)';

/** Returns the names of the subdirectories of `directory`. */
function listSubdirectories(directory) {
  const entries = readdirSync(join(import.meta.dirname, directory), { withFileTypes: true });
  return entries.filter((entry) => entry.isDirectory()).map(({ name }) => name);
}

/**
 * Returns the rules that enforce `table` in `root`. A top-level file without a row is shared: anything in `root` may
 * import it, and it may import no row. Throws if a subdirectory has no row, or if a row names one that is not above it.
 */
function createOrderRules(root, table) {
  const names = Object.keys(table);
  const missingName = listSubdirectories(root).find((name) => !names.includes(name));
  if (missingName) throw new Error(`${root}/${missingName} has no row in the import table of ${root}.`);
  const buildPattern = (entryNames) => `^${root}/(${entryNames.map(RegExp.escape).join('|')})(/|$)`;

  return [
    ...names.map((name, index) => {
      const laterName = table[name].find((importedName) => !names.slice(0, index).includes(importedName));
      if (laterName) throw new Error(`${root}/${name} may import only the rows above it, and ${laterName} is not one.`);
      return {
        name: `${root}/${name}-imports-one-way`,
        from: { path: buildPattern([name]) },
        to: { path: buildPattern(names), pathNot: buildPattern([name, ...table[name]]) },
      };
    }),
    {
      name: `${root}/shared-files-import-no-directory`,
      from: { path: `^${root}/`, pathNot: buildPattern(names) },
      to: { path: buildPattern(names) },
    },
  ];
}

/**
 * Returns a rule for each question type or scene in lib/`feature`: only the registry, its own directory and its own
 * components may import it.
 */
function createRegistryRules(feature) {
  return listSubdirectories(`lib/${feature}`).map((name) => ({
    name: `lib/${feature}/${name}-imported-only-by-its-registry`,
    from: { pathNot: `^(lib/${feature}/registry\\.ts$|(lib|app/_features)/${feature}/${name}/)` },
    to: { path: `^lib/${feature}/${name}/` },
  }));
}

/** @type {import('dependency-cruiser').IConfiguration} */
export default {
  forbidden: [
    { name: 'no-cycles', from: {}, to: { circular: true } },
    { name: 'no-unresolved', from: {}, to: { couldNotResolve: true } },
    { name: 'source-imports-no-tests', from: { pathNot: '^(tests|bench)/' }, to: { path: '^(tests|bench)/' } },

    ...createOrderRules('lib', LIB_IMPORTS),
    {
      name: 'lib-imports-no-caller',
      from: { path: '^lib/' },
      to: { path: '^(app|pages|server|scripts)/|node_modules/(@types/)?(react|react-dom|next)/' },
    },
    { name: 'lib-imports-no-node-api', from: { path: '^lib/' }, to: { dependencyTypes: ['core'] } },
    ...createRegistryRules('questions'),
    ...createRegistryRules('scenes'),
    {
      name: 'sinks-compute-no-grade',
      from: { path: '^lib/formats/(gradebooks|reports)/|-sink\\.ts$', pathNot: '^lib/grading/' },
      to: {
        path: '^lib/(grading/|questions/(rounds|score)\\.ts$)',
        pathNot: '^lib/grading/grade-sink\\.ts$',
        dependencyTypesNot: ['type-only'],
      },
    },

    ...createOrderRules('server', SERVER_IMPORTS),
    { name: 'server-imports-no-client', from: { path: '^server/' }, to: { path: '^(app|pages|scripts|lib/client)/' } },

    ...createOrderRules('app/_features', FEATURE_IMPORTS),
    { name: 'app-imports-no-server', from: { path: '^(app|pages)/' }, to: { path: '^(server|scripts)/' } },
    // Top-level files of lib know nothing of rooms or perceptrons.
    { name: 'ui-is-generic', from: { path: '^app/_ui/' }, to: { path: '^(app/_features|lib/[^/]+)/' } },
    { name: 'browser-imports-no-component', from: { path: '^app/_browser/' }, to: { path: '^app/(_features|_ui)/' } },
    {
      name: 'routes-only-compose-components',
      from: { path: ROUTE_PATTERN },
      to: { path: '^(lib|app/_browser)/|node_modules/zustand/' },
    },
    { name: 'nothing-imports-a-route', from: {}, to: { path: `${ROUTE_PATTERN}.*\\.tsx$` } },
    {
      name: 'components-read-no-store',
      from: { path: '^app/(_ui|_features/(math|plot|scenes|questions|editor))/' },
      to: { path: 'node_modules/zustand/' },
    },
  ].map((rule) => ({ ...rule, severity: 'error' })),
  options: {
    doNotFollow: { path: 'node_modules' },
    tsConfig: { fileName: 'tsconfig.json' },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: {
      exportsFields: ['exports'],
      conditionNames: ['import', 'node', 'default', 'types'],
    },
  },
};
