// Keeps React working while a browser translates the page.
//
// A translator merges text nodes, and replaces them with its own nodes (<font> elements in Chrome). React keeps its
// references to the originals, so removeChild and insertBefore throw, and a text update is never displayed. This module
// records what a translator changes, and reverts it in one element immediately before React writes there. The translator
// then translates the new text. It wraps the five DOM operations through which React writes children and text.
import { groupBy } from '#lib/group-by.ts';

/** For each translated element, the child nodes that React believes it has. */
const originalChildren = new WeakMap<Node, Node[]>();
/** The inverse of `originalChildren`. */
const originalParents = new WeakMap<Node, Node>();
/** For each of React's text nodes that a translator has rewritten, the text that React last gave it. */
const originalTexts = new WeakMap<Node, string | null>();
/** The elements into which another script has inserted a node during the current microtask. */
const parentsInTranslation = new Set<Node>();

let isTranslated = false;
/** True while this module or React is writing, so that nested operations are not intercepted. */
let isWriting = false;

export function installTranslationGuard(): void {
  const observer = new MutationObserver(recordTranslation);
  observer.observe(document, { subtree: true, childList: true, characterDataOldValue: true });

  /** Wraps a DOM operation. `isFromReact` receives its receiver and first argument. */
  function wrapOperation<Args extends unknown[], Result>(
    operation: (this: Node, ...args: Args) => Result,
    isFromReact: (receiver: Node, argument: Args[0]) => boolean,
  ): typeof operation {
    return function (...args) {
      if (isWriting || !isFromReact(this, args[0])) return operation.apply(this, args);
      recordTranslation(observer.takeRecords());
      isWriting = true;
      try {
        if (isTranslated) restoreAncestors(this);
        return operation.apply(this, args);
      } finally {
        isWriting = false;
        observer.takeRecords();
      }
    };
  }

  const { prototype } = Node;
  /* eslint-disable @typescript-eslint/unbound-method -- the wrapper applies each method to its receiver */
  prototype.appendChild = wrapOperation(prototype.appendChild, isReactInsertion);
  prototype.insertBefore = wrapOperation(prototype.insertBefore, isReactInsertion);
  prototype.removeChild = wrapOperation(prototype.removeChild, isReactRemoval);
  for (const property of ['nodeValue', 'textContent']) {
    const setter = Object.getOwnPropertyDescriptor(prototype, property)?.set;
    if (setter) Object.defineProperty(prototype, property, { set: wrapOperation(setter, isReactTextUpdate) });
  }
  /* eslint-enable @typescript-eslint/unbound-method */
}

/** React stores a node's fiber on the node, under a key with a random suffix. */
function isReactNode(node: Node): boolean {
  return Object.keys(node).some((key) => key.startsWith('__reactFiber$'));
}

// Most translators run outside the page's JavaScript realm, and bypass the wrappers. One that is injected as a script
// calls them: it inserts its own node, and then removes or moves React's.
function isReactInsertion(parent: Node, child: Node): boolean {
  if (!isReactNode(parent)) return false;
  if (isReactNode(child)) return !parentsInTranslation.has(parent);
  if (parentsInTranslation.size === 0) queueMicrotask(() => parentsInTranslation.clear());
  parentsInTranslation.add(parent);
  return false;
}

function isReactRemoval(parent: Node, child: Node): boolean {
  return isReactNode(parent) && isReactNode(child) && !parentsInTranslation.has(parent);
}

/** React writes an element's only text through the element, or through a text node that has no fiber. */
function isReactTextUpdate(node: Node): boolean {
  return isReactNode(node) || (node instanceof Text && !!node.parentNode && isReactNode(node.parentNode));
}

function isReactText(node: Node): boolean {
  return node instanceof Text && isReactNode(node);
}

/** Comments are included because they delimit Suspense boundaries. */
function isManagedByReact(node: Node): boolean {
  return node instanceof Comment || isReactNode(node);
}

/** `records` must be every mutation since the last call that React did not make. */
function recordTranslation(records: MutationRecord[]): void {
  if (records.length === 0) return;
  const translatedParents = new Set<Node>();
  for (const { type, target, oldValue, removedNodes } of records) {
    if (type === 'childList') {
      if ([...removedNodes].some(isReactText)) translatedParents.add(target);
    } else if (isReactText(target)) {
      if (!originalTexts.has(target)) originalTexts.set(target, oldValue);
      if (target.parentNode) translatedParents.add(target.parentNode);
    }
  }

  const recordsByParent = groupBy(records, ({ target }) => target);
  for (const parent of translatedParents) {
    if (originalChildren.has(parent) || !isReactNode(parent)) continue;
    const children = listChildrenBeforeMutations(parent, recordsByParent.get(parent) ?? []).filter(isManagedByReact);
    originalChildren.set(parent, children);
    for (const child of children) originalParents.set(child, parent);
    isTranslated = true;
  }
}

/** Returns the child nodes that `parent` had before the mutations in `records`. */
function listChildrenBeforeMutations(parent: Node, records: MutationRecord[]): Node[] {
  const children: Node[] = [...parent.childNodes];
  for (const { previousSibling, addedNodes, removedNodes } of records.toReversed()) {
    const index = previousSibling ? children.indexOf(previousSibling) + 1 : 0;
    children.splice(index, addedNodes.length, ...removedNodes);
  }
  return children;
}

/** A translator moves words across inline elements, so a change inside one invalidates the sentence around it. */
function restoreAncestors(startNode: Node): void {
  for (let node: Node | null = startNode; node; node = originalParents.get(node) ?? node.parentNode) {
    const children = originalChildren.get(node);
    if (children) restoreChildren(node, children);
  }
}

/** Moves only the nodes that are out of position, because moving an element takes the focus from it. */
function restoreChildren(parent: Node, children: Node[]): void {
  originalChildren.delete(parent);
  for (const child of [...parent.childNodes]) if (!isManagedByReact(child)) child.remove();

  let nextSibling: Node | null = null;
  for (const child of children.toReversed()) {
    if (child.parentNode !== parent || child.nextSibling !== nextSibling) parent.insertBefore(child, nextSibling);
    const text = originalTexts.get(child);
    if (text !== undefined) child.nodeValue = text;
    originalTexts.delete(child);
    originalParents.delete(child);
    nextSibling = child;
  }
}
