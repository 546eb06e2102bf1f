// `/sl LINE` plays a line, and `/sls LINE` plays it in secret. Neither becomes a chat message.
import { openPanel } from "../panel";
import { join, seated } from "../session";
import { MODULE } from "../settings";
import { asText, complain, tell } from "../text";
import { withTokens } from "../tokens/selection";

const COMMAND = /^(?:<p>)?\/sl(s?)(?=$|\s|&nbsp;|<)([^]*)/i;
const INVITATION = /[#&;]key=[a-z]+_[\w.-]{20}/;

interface Commands {
  CHAT_COMMANDS?: Record<string, { rgx: RegExp; fn: (command: string, match: RegExpMatchArray) => false }>;
}

async function obey(line: string, secret: boolean) {
  const play = seated.value;
  if (/^https?:\S*#/.test(line)) return join(line).then(openPanel);
  if (!line || !play) return openPanel();
  const answer = await play.send(await withTokens(play, line), secret);
  if ("help" in answer) return play.dialogs.ask("Help", () => <pre class="help">{answer.help}</pre>);
  if (answer.line) tell(`Read as: ${answer.line}`);
  answer.warnings?.forEach(tell);
  if (!answer.hidden && answer.table_headline && !game.users.activeGM) tell(answer.headline);
}

function take([, secret, rest = ""]: RegExpMatchArray, read: (typed: string) => string): false {
  obey(read(rest).trim(), !!secret).catch(complain);
  return false;
}

export function takeCommands() {
  // v14 has a list of commands, and its chat box gives HTML. v13 has only the hook, and gives what was typed.
  const { CHAT_COMMANDS } = CONFIG.ui.chat as Commands;
  if (CHAT_COMMANDS) CHAT_COMMANDS[MODULE] = { rgx: COMMAND, fn: (_, match) => take(match, asText) };
  else
    Hooks.on("chatMessage", (_, typed) => {
      const match = COMMAND.exec(typed.trim());
      return match ? take(match, String) : undefined;
    });

  Hooks.on("preCreateChatMessage", (message) => {
    if (!INVITATION.test(message.content)) return;
    complain("That was not sent: it holds a Shadowlog link, and even a whisper reaches every browser.");
    return false;
  });
}
