import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    globalSetup: ["test/support/announce-toolchains.ts", "test/cli/build.ts"],
    // Many tests compile Rust or Go, some from cold caches. The limits only stop a hang.
    testTimeout: 300_000,
    hookTimeout: 300_000,
  },
});
