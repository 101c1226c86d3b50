const all = (selector) => [...document.querySelectorAll(selector)];

const maps = document.getElementById("maps");
const zoom = document.getElementById("zoom");
const yardstick = document.getElementById("yardstick");
// The point of the plan, from 0 to 1, that stays in the middle through a zoom or a change of storey.
let middle = [Number(maps.dataset.x), Number(maps.dataset.y)];

function frameMap() {
  maps.style.setProperty("--zoom", zoom.value);
  const map = document.querySelector("figure:not([hidden])");
  yardstick.style.width = yardstick.dataset.share * map.firstChild.clientWidth + "px";
  map.scrollTo(middle[0] * map.scrollWidth - map.clientWidth / 2, middle[1] * map.scrollHeight - map.clientHeight / 2);
}

function showStorey(storey) {
  for (const map of all("figure")) map.hidden = map.dataset.storey !== storey;
  for (const tab of all("nav button")) tab.ariaPressed = tab.dataset.storey === storey;
  frameMap();
}

function openLinkedFinding(hash) {
  const finding = all("details").find((each) => "#" + each.id === hash);
  if (finding) finding.open = true;
  return finding;
}

zoom.oninput = window.onresize = frameMap;
for (const map of all("figure")) {
  map.onpointermove = (event) => {
    if (event.buttons && event.pointerType === "mouse") map.scrollBy(-event.movementX, -event.movementY);
  };
  map.ondragstart = () => false;
  map.onscroll = () => {
    if (map.hidden) return;
    middle = [(map.scrollLeft + map.clientWidth / 2) / map.scrollWidth, (map.scrollTop + map.clientHeight / 2) / map.scrollHeight];
  };
}
for (const tab of all("nav button")) tab.onclick = () => showStorey(tab.dataset.storey);
for (const pin of all("a.pin")) pin.onclick = () => void openLinkedFinding(pin.hash);
for (const finding of all("details")) {
  finding.ontoggle = () => {
    const pin = document.querySelector(`a.pin[href="#${finding.id}"]`);
    pin.ariaCurrent = finding.open;
    if (!finding.open) return;
    showStorey(finding.dataset.storey);
    pin.scrollIntoView({ block: "nearest", inline: "nearest" });
    finding.scrollIntoView({ block: "nearest" });
  };
}

showStorey("1");
openLinkedFinding(location.hash) ?? openLinkedFinding("#" + all("details")[0]?.id);
