/** A patch or edit that cannot be applied. Its message names the file and says what to try. */
export class PatchError extends Error {}
