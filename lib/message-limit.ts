/** Large enough for the largest dataset or lesson plan. Only a host may send a message of this size. */
export const MAX_MESSAGE_BYTES = 2_000_000;
