// A link for someone else, with a code for their phone.
import { signal } from "@preact/signals";
import { renderSVG } from "uqr";
import { Copyable } from "../parts/controls";
import { home, linkTo } from "./place";

/** Where others reach the server, if its operator has said. */
export const publicUrl = signal<string | null | undefined>(undefined);

const ONLY_HERE = /^(localhost|.*\.localhost|127\.\d+\.\d+\.\d+|\[::1?\]|0\.0\.0\.0)$/;
const ONLY_THIS_NETWORK = /^(10\.|192\.168\.|172\.(1[6-9]|2\d|3[01])\.)[\d.]+$|\.local$/;

export function Invitation({ label, secret }: { label: string; secret: string }) {
  const link = (publicUrl.value ? `${publicUrl.value}/` : home) + linkTo({ key: secret });
  const { hostname } = new URL(link);
  return (
    <>
      <p>Whoever has the link has the seat.</p>
      <Copyable label={label} text={link} />
      {ONLY_HERE.test(hostname) ? (
        <p class="warning">
          This link works only on this computer. For phones in the room, start the server with{" "}
          <code>shadowlog serve --room</code>. For friends elsewhere, give it a public address with{" "}
          <code>SHADOWLOG_PUBLIC_URL</code>. Then make a new link.
        </p>
      ) : (
        <img class="qr" alt="The link as a QR code" src={`data:image/svg+xml,${encodeURIComponent(renderSVG(link))}`} />
      )}
      {ONLY_THIS_NETWORK.test(hostname) && <p class="note">It works for phones on the same network.</p>}
    </>
  );
}
