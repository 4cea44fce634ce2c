# Bunimovich's stadium: two half circles, joined by straight sides. No wall bulges inwards, and yet
# the motion is chaotic. Try: --set "half=1/100", which is nearly a circle, and nearly regular.
name: Stadium billiard
let:
  r: 4
  half: 4 # of a straight side
events: 200
balls:
  - {id: p, position: [0, 1/2], velocity: [4/5, 3/5], radius: 0}
walls:
  - {id: bottom, segment: [[-half, -r], [half, -r]]}
  - {id: right, arc: {center: [half, 0], radius: r, from: -pi/2, to: pi/2}}
  - {id: top, segment: [[half, r], [-half, r]]}
  - {id: left, arc: {center: [-half, 0], radius: r, from: pi/2, to: 3*pi/2}}
