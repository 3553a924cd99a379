// Shows each screen and notice in turn, with the longest names, and lists what is cut off, too small or unnamed.
const [names, done] = arguments;
Promise.all([import("/static/dom.js"), import("/static/stage.js"), document.fonts.ready]).then(([dom, stage]) => {
  const faults = [], shown = (selector) => dom.$$(selector).filter((one) => one.checkVisibility({ visibilityProperty: true }));
  function check() {
    const root = document.documentElement;
    if (root.scrollWidth > root.clientWidth || root.scrollHeight > root.clientHeight) faults.push(["scrolls", document.body.dataset.screen]);
    for (const one of shown("h1, h2, p:not(.unseen), span, strong, figcaption")) {
      const range = document.createRange();
      range.selectNodeContents(one);
      const words = range.getBoundingClientRect(), holder = one.closest(".button, .tile, figure, .area, .page, #headline");
      const box = holder.getBoundingClientRect(), isCut = one.clientWidth && (one.scrollWidth > one.clientWidth + 1 || (one.matches(".label, #name") && one.scrollHeight > one.clientHeight + 2));
      if (one.textContent && (isCut || words.left < box.left || words.right > box.right || words.top < box.top - 5 || words.bottom > box.bottom + 5)) faults.push(["overflows", one.textContent]);
    }
    for (const one of shown("a, button:enabled, input")) {
      if (Math.min(one.offsetWidth, one.offsetHeight) < 44) faults.push(["small", one.outerHTML]);
      if (!(one.ariaLabel || one.textContent).trim()) faults.push(["unnamed", one.outerHTML]);
    }
  }
  dom.$("#take-photo").hidden = false;
  for (const screen of ["home", "photo", "warning", "draw"]) {
    dom.showScreen(screen);
    if (screen === "draw") dom.setHeadline(dom.$("#draw").dataset.guessHeading, names[0], "/static/icon.svg");
    check();
  }
  for (const button of ["capture", "new-photo", "draw-more"]) {
    stage.openStage(button);
    const card = { heading: names.at(-1), name: names[0], guesses: names.map((name) => ({ name, label: "" })) };
    stage.showFrame(dom.$("#pad"), null, { card, tags: [], message: names.at(-1) });
    check();
  }
  for (const notice of dom.$$("[data-notice]")) {
    stage.showNotice(notice.dataset.notice);
    check();
  }
  done([...new Set(faults.map(String))]);
});
