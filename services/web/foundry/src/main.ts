import { drawCards } from "./chat/cards";
import { takeCommands } from "./chat/command";
import { postCards } from "./chat/poster";
import { tellPrivately } from "./chat/private";
import { showDialogs } from "./dialogs";
import { showDice } from "./dice";
import { answerOtherTabs } from "./leader";
import { takeDrags } from "./map/dragging";
import { keepTheMap } from "./map/map";
import { offerPanel } from "./panel";
import { resume } from "./session";
import { registerSettings } from "./settings";
import { offerBinding, publishBindings } from "./tokens/binding";
import { drawMarks } from "./tokens/marks";
import { followSelection } from "./tokens/selection";
import { keepTheTracker } from "./tracker";

// The chat log and the controls are first drawn before "ready".
Hooks.once("init", () => {
  registerSettings();
  drawCards();
  offerPanel();
  offerBinding();
});

// During "init", a system or a module may still put in a chat log of its own.
Hooks.once("setup", takeCommands);

Hooks.once("ready", () => {
  answerOtherTabs();
  showDialogs();
  postCards();
  tellPrivately();
  showDice();
  drawMarks();
  publishBindings();
  followSelection();
  takeDrags();
  keepTheMap();
  keepTheTracker();
  resume();
});
