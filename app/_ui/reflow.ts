/** Lets long words and button labels wrap, so that content fits a phone at 200% text size, where it is about 11 rem wide. */
export const REFLOW_CLASS_NAME = 'wrap-break-word [&_button]:max-w-full [&_button]:whitespace-normal';
