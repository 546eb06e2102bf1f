import { build } from "esbuild";

const NOTICE = "/*! Built from services/web. Includes Preact, Signals, noble-hashes, uqr (MIT) and canonicalize (Apache-2.0). */";

export default (into, shared) =>
  build({
    ...shared,
    entryPoints: { main: "src/console/main.tsx", docs: "src/docs.ts" },
    outdir: `${into}/console`,
    banner: { js: NOTICE },
  });
