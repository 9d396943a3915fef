/* What the explorables share: controls, themes and Plotly's settings.
 *
 * explorable(name, start) calls start(kit) once. That returns the function which draws, and the
 * kit calls it whenever a control, the theme or the width changes. The controls are the only
 * state, and they are native inputs, so they work by mouse, touch and keyboard alike.
 */
"use strict";

function explorable(name, start) {
  const root = document.querySelector(`.explorable[data-name="${name}"]`);
  // If the build could not fetch Plotly, the still stays.
  if (root.querySelector(".plot") && !window.Plotly) return root.setAttribute("data-ready", "");
  const data = JSON.parse(root.querySelector("script").textContent);
  const MARGIN = { l: 52, r: 14, t: 32, b: 44 };
  const SLOP = 10; // pixels that a finger moves before its direction is plain
  const control = (key) => root.querySelector(`[name="${key}"]`);
  const panel = (key) => root.querySelector(`[data-plot="${key}"]`);
  const colours = {};

  function axis(settings) {
    return {
      gridcolor: colours.grid,
      linecolor: colours.muted,
      zeroline: false,
      ...settings,
      title: { text: settings.title, standoff: 6, font: { size: 14 } },
    };
  }

  const kit = {
    root,
    data,
    colours,
    control,
    value: (key) => control(key).valueAsNumber,
    percent: (share, digits = 0) => `${(100 * share).toFixed(digits)}%`,
    line: (x, y, color, style = {}) => ({ x, y, mode: "lines", line: { color, width: 2.5, ...style } }),
    dot: (x, y, color, style = {}) => ({
      x: [x],
      y: [y],
      mode: "markers",
      cliponaxis: false,
      marker: { color, size: 12, line: { color: colours.paper, width: 2 }, ...style },
    }),
    coloured: (text, colour) => `<span style="color:${colour}">■</span> ${text}`,

    set(key, value) {
      control(key).value = value;
      redraw();
    },

    show(texts) {
      for (const [key, text] of Object.entries(texts)) {
        root.querySelector(`[data-show="${key}"]`).textContent = text;
        // A slider's own value is only a position in a list: say what it stands for.
        control(key)?.setAttribute("aria-valuetext", text);
      }
    },

    plot(key, traces, { title, x, y, ...layout }) {
      const settings = {
        width: panel(key).clientWidth,
        height: panel(key).clientHeight,
        margin: MARGIN,
        showlegend: false,
        paper_bgcolor: "rgba(0,0,0,0)",
        plot_bgcolor: "rgba(0,0,0,0)",
        font: { color: colours.ink, family: getComputedStyle(root).fontFamily, size: 14 },
        title: { text: title, x: 0, xref: "paper", y: 1, yanchor: "top", pad: { t: 8 }, font: { size: 15 } },
        xaxis: axis(x),
        yaxis: axis(y),
        ...layout,
      };
      Plotly.react(panel(key), traces, settings, { staticPlot: true });
    },

    /* Call back with the pointer's place along a plot's x axis, from 0 to 1, while it is held. */
    drag(key, moved, margin = MARGIN) {
      const element = panel(key);
      let start = null; // where a finger came down, for as long as it may be about to scroll
      const follow = (event) => {
        const box = element.getBoundingClientRect();
        const along = (event.clientX - box.left - margin.l) / (box.width - margin.l - margin.r);
        moved(Math.min(1, Math.max(0, along)));
      };
      element.classList.add("draggable");
      element.addEventListener("pointerdown", (event) => {
        element.setPointerCapture(event.pointerId);
        start = event.pointerType === "touch" ? event : null;
        if (!start) follow(event);
      });
      element.addEventListener("pointermove", (event) => {
        if (!element.hasPointerCapture(event.pointerId)) return;
        if (start && Math.abs(event.clientX - start.clientX) > Math.max(SLOP, Math.abs(event.clientY - start.clientY))) start = null;
        if (!start) follow(event);
      });
      element.addEventListener("click", follow);
    },
  };

  const draw = start(kit);
  let frame = null;

  function redraw() {
    root.removeAttribute("data-ready");
    frame ??= requestAnimationFrame(() => {
      frame = null;
      const style = getComputedStyle(root);
      for (const key of ["ink", "muted", "grid", "paper", "positive", "negative", "accent"]) {
        colours[key] = style.getPropertyValue(`--${key}`).trim();
      }
      if (root.clientWidth) draw(); // it has no width while the page is being printed
      root.setAttribute("data-ready", "");
    });
  }

  /* A slider jumps to a finger at once. If the finger then scrolls the page, the slider goes back. */
  for (const slider of root.querySelectorAll("[type=range]")) {
    let before = slider.value;
    slider.addEventListener("pointerdown", () => (before = slider.value));
    slider.addEventListener("pointercancel", () => {
      slider.value = before;
      redraw();
    });
  }

  root.classList.add("live");
  addEventListener("pageshow", redraw); // after Back, the browser restores the controls without an event
  document.fonts.addEventListener("loadingdone", redraw);
  root.addEventListener("input", redraw);
  new ResizeObserver(redraw).observe(root.querySelector(".panels"));
  new MutationObserver(redraw).observe(document.documentElement, { attributeFilter: ["data-theme"] });
}
