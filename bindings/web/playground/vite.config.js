import { defineConfig } from "vite";

// Relative paths let the built files be served from any folder.
export default defineConfig({ base: "./", build: { chunkSizeWarningLimit: 1000 } });
