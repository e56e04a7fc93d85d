const MAX_PART_LENGTH = 40;

/** Joins the words of `parts` with hyphens, in lower case, omitting any character that a file system may reject. */
export function buildFileName(parts: string[], extension: string): string {
  const words = parts.flatMap(
    (part) =>
      part
        .slice(0, MAX_PART_LENGTH)
        .toLowerCase()
        .match(/[\p{L}\p{M}\p{N}]+/gu) ?? [],
  );
  return `${words.join('-')}.${extension}`;
}
