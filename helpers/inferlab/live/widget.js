// Feeds the view from the kernel: the needed frame first, then those along the slider in hand.
const CALM_MS = 150; // moves closer together are a drag; a first step, after it, meets no queue
const PATIENCE_MS = 500;
const BATCH = { resting: 4, dragging: 10 };
const MOVES_PER_TRIP = 3;
const MOST_FRAMES = 600;
const AT_REST = { slider: 0, step: 0, time: -Infinity, inDrag: false };

async function render({ model, el, host, signal }) {
  const setup = model.get("setup");
  const sliders = await Promise.all(setup.sliders.map((ref) => host.getModel(ref)));
  const sliderElements = () =>
    [...(el.closest(".inferlab")?.querySelectorAll(".inferlab-slider") ?? [])];
  const view = Math.random(); // replies reach every view of this model
  const frames = new Map();
  let here = sliders.map((slider) => slider.get("index"));
  let move = AT_REST;
  let asked = {}, pace, shown, visible, settingSeveral, calmTimer, patienceTimer;

  const paint = createView(el, setup, (position) => {
    settingSeveral = true;
    sliders.forEach((slider, i) => (slider.set("index", position[i]), slider.save_changes()));
    settingSeveral = false;
    move = AT_REST;
    follow();
  });

  const markOutOfDate = () => el.classList.add("inferlab-waiting");
  const justMoved = () => performance.now() - move.time < CALM_MS;
  const fetched = (position) => frames.get(String(position));
  const distanceFromHand = (i, index) => Math.abs(index - here[i]);

  function along(i, rank) {
    return [...sliders[i].get("_options_labels").keys()]
      .sort((a, b) => rank(i, a) - rank(i, b))
      .map((index) => here.with(i, index));
  }

  function show(frame) {
    paint((shown = frame));
    patienceTimer = clearTimeout(patienceTimer);
    el.classList.toggle("inferlab-waiting", false);
  }

  function ask(kind, positions) {
    asked[kind] = true;
    model.send({ view, kind, positions });
  }

  function follow() {
    if (settingSeveral) return;
    if (fetched(here)) {
      show(fetched(here));
      return lookAhead();
    }
    // A hand may outrun the kernel, and a near frame is better than a frozen picture.
    const near = move.step && along(move.slider, distanceFromHand).map(fetched).find(Boolean);
    if (near && near !== shown) show(near);
    patienceTimer ??= setTimeout(markOutOfDate, PATIENCE_MS);
    if (!asked.needed) ask("needed", [here]);
    whenCalm(lookAhead);
    lookAhead();
  }

  function whenCalm(action) {
    clearTimeout(calmTimer);
    calmTimer = setTimeout(() => ((calmTimer = undefined), action()), CALM_MS);
  }

  function slidersInHand() {
    const found = [":active", ":hover", ":focus-within"].map((state) =>
      sliderElements().findIndex((element) => element.matches(state)));
    return [...new Set(found)].filter((i) => i >= 0);
  }

  // From where the hand will be when the reply comes, onwards; then back from there.
  function distanceAlongDrag(i, index) {
    const beyond = (index - here[i] - MOVES_PER_TRIP * move.step) * Math.sign(move.step);
    return beyond >= 0 ? beyond : MOST_FRAMES - beyond;
  }

  function lookAhead() {
    if (pace === "slow" || asked.ahead) return;
    const dragging = pace === "quick" && move.inDrag && justMoved();
    if (!dragging && (asked.needed || calmTimer)) return;
    const wanted = dragging
      ? along(move.slider, distanceAlongDrag)
      : slidersInHand().flatMap((i) => along(i, distanceFromHand));
    const missing = wanted.filter((position) => !fetched(position));
    if (missing.length) ask("ahead", missing.slice(0, dragging ? BATCH.dragging : BATCH.resting));
  }

  model.on("msg:custom", (reply) => {
    const mine = reply.view === view;
    if (mine) asked[reply.kind] = false;
    if (reply.kind === "ahead" && !reply.frames.length) return; // a cell is running
    pace = reply.pace;
    if (reply.epoch === model.get("epoch")) {
      for (const frame of reply.frames) frames.set(String(frame.at), frame);
      while (frames.size > MOST_FRAMES) frames.delete(frames.keys().next().value);
    }
    if (mine) follow();
  });

  // A slow figure is only marked, since redrawing it after every cell would hold up the next.
  function catchUp() {
    if (!visible) return;
    if (pace === "slow" && !fetched(here)) markOutOfDate();
    else whenCalm(follow);
  }

  model.on("change:epoch", () => {
    frames.clear();
    asked = {};
    catchUp();
  });

  const watcher = new IntersectionObserver((entries) => {
    visible = entries.at(-1).isIntersecting;
    sliderElements().forEach(adopt);
    catchUp();
  });
  watcher.observe(el);
  signal.addEventListener("abort", () => {
    watcher.disconnect();
    clearTimeout(calmTimer);
  });

  function moved(i, index) {
    if (here[i] === index) return;
    move = { slider: i, step: index - here[i], time: performance.now(), inDrag: justMoved() };
    here = here.with(i, index);
    follow();
  }

  // A slider's model moves only when the hand lets go, so a drag is read from the handle.
  function adopt(element, i) {
    const { noUiSlider } = element.querySelector(".noUi-target");
    const handle = element.querySelector(".noUi-handle"), texts = sliders[i].get("_options_labels");
    noUiSlider.off("update.inferlab");
    noUiSlider.on("update.inferlab", ([index]) => {
      moved(i, index);
      handle.ariaValueText = texts[index]; // ipywidgets speaks the position, not the value
    });
    handle.ariaLabel = sliders[i].get("description");
    // As wide as its longest value, or the track would change length under the hand.
    const longest = Math.max(...texts.map((text) => text.length));
    element.querySelector(".widget-readout").style.width = `${longest}ch`;
  }

  sliders.forEach((slider, i) => slider.on("change:index", () => moved(i, slider.get("index"))));
  for (const type of ["pointerover", "focusin"]) {
    document.addEventListener(type, ({ target }) => {
      if (!target.closest?.(".inferlab-slider")?.parentElement.contains(el)) return;
      if (!calmTimer) whenCalm(follow);
    }, { signal });
  }

  paint(setup.first);
  if (String(here) !== String(setup.first.at)) follow();
}

export default { render };
