# Inelastic collapse. The middle ball rattles between the outer two, and if e is at most
# 7 - 4*sqrt(3) = 0.07179..., it does so infinitely often in a finite time. The run stops at that
# exact time, with the status "collapse". Try --set e=0.0718: the balls part after 504 collisions.
name: Inelastic collapse of three balls
let:
  e: 1/15
restitution: e
until: 10
balls:
  - {id: left, position: [0, 0], velocity: [1, 0]}
  - {id: middle, position: [3, 0]}
  - {id: right, position: [7, 0], velocity: [-1, 0]}
