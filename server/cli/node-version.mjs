// JavaScript without imports, so that an unsupported version of Node.js can run it.
const MIN_NODE_MAJOR = 26;

/**
 * Exits with status 1 and a message if this Node.js is older than `MIN_NODE_MAJOR`.
 * @returns {void}
 */
export function requireSupportedNode() {
  const { node } = process.versions;
  if (parseInt(node, 10) >= MIN_NODE_MAJOR) return;
  console.error(
    `Perceptron Live needs Node.js ${MIN_NODE_MAJOR} or later, and this is Node.js ${node}. ` +
      'Install the current version from https://nodejs.org and try again.',
  );
  process.exit(1);
}
