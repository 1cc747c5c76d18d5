// Where the page starts. `playground.js` puts its parts together, and `api.js` reaches Rust.

import { askCourse } from "./api.js";
import { embed } from "./embedded.js";
import { messageOf } from "./notice.js";
import { Playground } from "./playground.js";

const loading = document.getElementById("loading");
try {
  const course = await askCourse();
  if (window !== window.top && location.hash) await embed(course);
  else await new Playground(course).start();
  loading?.remove();
} catch (error) {
  loading?.replaceChildren(`The playground could not start. ${messageOf(error)}`);
}
