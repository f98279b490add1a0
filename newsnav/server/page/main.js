// The page, put together.

import { isAdmin, isSignedIn, listener, setUpAccount } from "./account.js";
import { byId, reporting } from "./dom.js";
import { setUpFeeds } from "./feeds.js";
import { setUpHousehold } from "./household.js";
import { setUpMutes } from "./mutes.js";
import { setUpPodcast } from "./podcast.js";
import { Refresh } from "./refresh.js";
import { Stories } from "./stories.js";
import { openStory, setUpTalk, takeUpPlace } from "./talk.js";

const stories = new Stories(openStory);
const refresh = new Refresh(() => stories.load());
let shownFor; // the listener whose transcript is shown, or null if nobody is signed in

function onAccount() {
  for (const problem of document.querySelectorAll(".problem")) problem.textContent = "";
  const whose = isSignedIn() ? listener() : null;
  if (whose !== shownFor) {
    takeUpPlace({ forgetting: whose === null });
    stories.load(null);
  }
  shownFor = whose;
  if (isAdmin()) refresh.followAnyUnderWay();
}

byId("menu").onclick = ({ target }) => (target.ariaExpanded = String(target.ariaExpanded !== "true"));
setUpTalk((current) => stories.load(current));
setUpFeeds(refresh, () => stories.load());
setUpMutes(() => stories.load());
setUpPodcast();
setUpHousehold();
reporting("problem", () => setUpAccount(onAccount));
