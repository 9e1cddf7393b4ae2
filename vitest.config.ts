import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    globalSetup: ["test/support/announce-toolchains.ts", "test/support/build-bundle.ts"],
    // The default leaves a core idle, which on two cores is half the machine.
    maxWorkers: "100%",
    // Many tests compile Rust or Go, some from cold caches. The limits only stop a hang.
    testTimeout: 300_000,
    hookTimeout: 300_000,
  },
});
