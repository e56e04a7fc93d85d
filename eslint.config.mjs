import js from '@eslint/js';
import a11y from 'eslint-plugin-jsx-a11y-x';
import hooks from 'eslint-plugin-react-hooks';
import { defineConfig, globalIgnores } from 'eslint/config';
import ts from 'typescript-eslint';

export default defineConfig(
  globalIgnores(['dist', 'out', '.next', '.generated', 'next-env.d.ts', 'test-results']),
  js.configs.recommended,
  {
    files: ['**/*.{ts,tsx}'],
    ignores: ['tests/**'],
    extends: [ts.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      '@typescript-eslint/no-confusing-void-expression': ['error', { ignoreArrowShorthand: true }],
    },
  },
  {
    files: ['tests/**/*.ts'],
    extends: [ts.configs.recommended],
    rules: {
      'no-restricted-syntax': [
        'error',
        {
          selector: ':not(AwaitExpression) > CallExpression[callee.object.name="fc"][callee.property.name="assert"]',
          message: 'Await fc.assert, or a failing property does not fail its test.',
        },
      ],
    },
  },
  { files: ['{app,pages}/**/*.{ts,tsx}'], extends: [hooks.configs.flat.recommended, a11y.configs.strict] },
  { files: ['**/*.mjs'], languageOptions: { globals: { console: 'readonly', process: 'readonly' } } },
  {
    // The outside world comes into lib as arguments.
    files: ['lib/**/*.ts'],
    ignores: ['lib/client/network/**'],
    rules: {
      'no-restricted-globals': [
        'error',
        ...['window', 'document', 'localStorage', 'process', 'fetch', 'crypto'],
        ...['Date', 'performance', 'setTimeout', 'setInterval'],
      ],
      'no-restricted-properties': ['error', { object: 'Math', property: 'random' }],
    },
  },
  {
    // Engines may round these differently, and every browser must train the same network.
    files: ['lib/perceptron/network.ts'],
    rules: {
      'no-restricted-syntax': ['error', 'Identifier[name="Math"]', 'BinaryExpression[operator="**"]'],
    },
  },
);
