#!/usr/bin/env node
// The version check precedes the import: an older Node.js fails on the program's syntax or on `node:sqlite`.
import { requireSupportedNode } from './node-version.mjs';

requireSupportedNode();
await import('./main.ts');
