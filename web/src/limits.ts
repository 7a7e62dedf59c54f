/** The most that a script may hold, in the editor or in an opened link. */
export const maxScriptBytes = 8 << 20;
