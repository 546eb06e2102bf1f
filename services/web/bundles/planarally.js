import { build } from "esbuild";

const NOTICE = "/*! Built from services/web/src/planarally. Includes Preact and Signals (MIT). */";

export default async (into, shared) => {
  // The styles go into a shadow root, so the script carries them as text.
  const styles = await build({ ...shared, entryPoints: ["src/planarally/panel.css"], write: false });
  await build({
    ...shared,
    entryPoints: { index: "src/planarally/main.ts" },
    outdir: `${into}/planarally`,
    define: { PANEL_STYLES: JSON.stringify(styles.outputFiles[0].text) },
    banner: { js: NOTICE },
  });
};
