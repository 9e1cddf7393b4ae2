/** From a pattern to its program, as JSON. The bundle fills this with the formats, which take up to 50 ms each. */
export const PRECOMPILED: ReadonlyMap<string, string> = new Map();
