const BLOCK_REASONS = ['Proofgate: this turn does not back', 'Proofgate could not check this turn'];

/** Several hosts, and every SDK, give Proofgate's own feedback to the agent as a user's message. No person wrote it. */
export function isBlockReason(text: string): boolean {
  return BLOCK_REASONS.some((start) => text.trimStart().startsWith(start));
}
