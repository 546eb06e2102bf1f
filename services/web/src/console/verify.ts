// Checks an export without the server's word for anything. docs/record.md has the format.
// The hashes come from a library, since a page served over plain http has no crypto.subtle.
import { hmac } from "@noble/hashes/hmac";
import { sha256 } from "@noble/hashes/sha2";
import { bytesToHex, hexToBytes } from "@noble/hashes/utils";
import canonicalize from "canonicalize";
import type { Receipts } from "./receipts";

interface Roll {
  label: string;
  sides: number;
  explodes: number;
  faces: number[];
}

interface Stored {
  seq: number;
  prev: string;
  hash: string;
  revealed?: string;
  rolls: (Roll & { source: string })[];
  throws?: (Roll & { address: string; kept: number; by_hand: number })[];
  events: { type: string; commitment?: string }[];
}

const COMMITTING = ["run_opened", "dice_revealed", "run_closed", "reopened"];
const RANGE = 2n ** 256n;

const digest = (data: string | Uint8Array) => bytesToHex(sha256(data));

function die(secret: string, address: string | number, { label, sides, explodes }: Roll, index: number): number {
  for (let draw = 0, total = 0, explosions = 0; ; draw++) {
    const number = BigInt(
      `0x${bytesToHex(hmac(sha256, hexToBytes(secret), [address, label, sides, index, draw].join("\n")))}`,
    );
    if (number >= RANGE - (RANGE % BigInt(sides))) continue;
    const face = Number(number % BigInt(sides)) + 1;
    total += face;
    if (face < sides || explosions++ === explodes) return total;
  }
}

/** Throws an error that names the first thing wrong. */
export function verify(exported: string, receipts: Receipts) {
  const [header, ...lines] = exported
    .split("\n")
    .filter(Boolean)
    .map((line): unknown => JSON.parse(line));
  const entries = lines as Stored[];
  const secrets = new Map(
    entries.flatMap(({ revealed }) => (revealed ? [[digest(hexToBytes(revealed)), revealed]] : [])),
  );
  const found = { entries: entries.length, dice: 0, sealed: 0 };
  let head = "0".repeat(64);
  let secret: string | undefined;

  for (const [i, { hash, ...entry }] of entries.entries()) {
    const seq = i + 1;
    const follows = entry.seq === seq && entry.prev === head;
    head = digest(canonicalize(entry) ?? "");
    if (!follows || head !== hash) throw new Error(`Entry ${seq} has been altered.`);
    if (entry.revealed && entry.revealed !== secret)
      throw new Error(`Entry ${seq} reveals a secret that was not promised.`);
    const rolls = [
      ...entry.rolls.filter((it) => it.source === "service").map((it) => ({ ...it, address: seq, first: 0 })),
      ...(entry.throws ?? []).map((it) => ({ ...it, first: Math.max(it.kept, it.by_hand) })),
    ];
    for (const roll of rolls) {
      for (let index = roll.first; index < roll.faces.length; index++) {
        if (secret && roll.faces[index] !== die(secret, roll.address, roll, index))
          throw new Error(`A die in entry ${seq} is not the one that was due.`);
        found[secret ? "dice" : "sealed"]++;
      }
    }
    for (const { type, commitment = "" } of entry.events)
      if (COMMITTING.includes(type)) secret = secrets.get(commitment);
  }
  const { head: promised, scrubbed_from: scrubbedFrom } = header as { head: string; scrubbed_from?: number };
  if (promised !== head) throw new Error("The record has been cut short.");
  const fitting = Object.entries(receipts).filter(([seq]) => Number(seq) < (scrubbedFrom ?? Infinity));
  const lost = fitting.find(([seq, hash]) => entries[Number(seq) - 1]?.hash !== hash);
  if (lost) throw new Error(`Entry ${lost[0]} is not the one that this browser was shown during play.`);
  return { ...found, receipts: fitting.length, unchecked: Object.keys(receipts).length - fitting.length };
}
