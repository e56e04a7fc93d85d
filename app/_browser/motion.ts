/** True if the page is visible and the user has not requested reduced motion. */
export function shouldAnimate(): boolean {
  return document.visibilityState === 'visible' && !matchMedia('(prefers-reduced-motion: reduce)').matches;
}
