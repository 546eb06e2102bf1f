// What this module stores in Foundry, and what it uses that the community's types lack.

interface Binding {
  /** A campaign's id, or a single run's. */
  game: string;
  character: string;
}

interface Cursor {
  seq: number;
  campaign: string | null;
}

interface DiceSoNiceDie {
  type: string;
  result: number;
  resultLabel: number;
  vectors: never[];
  options: object;
}

declare global {
  /** Filled in by the bundler. */
  const STYLES: string;

  interface SettingConfig {
    "shadowlog.links": Record<string, string>;
    "shadowlog.unseen": Record<string, Binding>;
    "shadowlog.posted": Record<string, Cursor>;
    "shadowlog.placed": Record<string, Record<string, string>>;
    "shadowlog.placedUnseen": Record<string, Record<string, string>>;
    "shadowlog.leader": { user?: string; tab?: string };
  }

  interface FlagConfig {
    ChatMessage: { shadowlog: { entry: { run: string; seq: number } } };
    Combat: { shadowlog: { game: string } };
    Combatant: { shadowlog: { character: string } };
    Token: { shadowlog: { binding: Binding } };
  }

  interface ReadyGame {
    dice3d?: {
      show(data: { throws: { dice: DiceSoNiceDie[] }[] }, user: User, synchronize: boolean): Promise<boolean>;
    };
  }

  interface AssumeHookRan {
    ready: never;
  }
}

declare module "@league-of-foundry-developers/foundry-vtt-types/configuration" {
  namespace Hooks {
    interface HookConfig {
      getSceneControlButtons: (controls: Record<string, foundry.applications.ui.SceneControls.Control>) => void;
      preMoveToken: (token: TokenDocument, movement: TokenDocument.MovementOperation, options: object) => false | void;
      stopToken: (token: TokenDocument) => void;
      openDetachedWindow: (id: string, opened: Window) => void;
      closeDetachedWindow: (id: string, closed: Window) => void;
      renderTokenHUD: (hud: foundry.applications.hud.TokenHUD, html: HTMLElement) => void;
    }
  }
}

export type { Binding, DiceSoNiceDie };
