export default {
  base: "./",
  logLevel: "error",
  worker: { format: "es" },
  build: { outDir: "../../../build/web/playground", emptyOutDir: true, target: "es2022" },
};
