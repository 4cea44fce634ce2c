# Twenty-seven spheres start on a cubic lattice, with random velocities.
# `--until 50 --every 1/4 --trace gas.xyz` makes a film for OVITO, and
# `carom new gas --dimension 3 --balls N` writes a gas of any size.
name: Gas of 27 spheres
let:
  radius: 1
  spacing: 4
  speed: 1
  side: 3*spacing
events: 1000
balls:
  - {id: g0, position: [0.5*spacing, 0.5*spacing, 0.5*spacing], velocity: [402215/999983*speed, 419349/999983*speed, 278779/999983*speed], radius: radius}
  - {id: g1, position: [1.5*spacing, 0.5*spacing, 0.5*spacing], velocity: [-495143/999983*speed, -147690/999983*speed, 519656/999983*speed], radius: radius}
  - {id: g2, position: [2.5*spacing, 0.5*spacing, 0.5*spacing], velocity: [865868/999983*speed, -943908/999983*speed, -113858/999983*speed], radius: radius}
  - {id: g3, position: [0.5*spacing, 1.5*spacing, 0.5*spacing], velocity: [-115898/999983*speed, 559810/999983*speed, 82903/999983*speed], radius: radius}
  - {id: g4, position: [1.5*spacing, 1.5*spacing, 0.5*spacing], velocity: [-244544/999983*speed, -433271/999983*speed, -591481/999983*speed], radius: radius}
  - {id: g5, position: [2.5*spacing, 1.5*spacing, 0.5*spacing], velocity: [-304159/999983*speed, 719910/999983*speed, -174658/999983*speed], radius: radius}
  - {id: g6, position: [0.5*spacing, 2.5*spacing, 0.5*spacing], velocity: [-323241/999983*speed, -355669/999983*speed, -524097/999983*speed], radius: radius}
  - {id: g7, position: [1.5*spacing, 2.5*spacing, 0.5*spacing], velocity: [-454942/999983*speed, 794179/999983*speed, -254386/999983*speed], radius: radius}
  - {id: g8, position: [2.5*spacing, 2.5*spacing, 0.5*spacing], velocity: [712345/999983*speed, 703622/999983*speed, -640756/999983*speed], radius: radius}
  - {id: g9, position: [0.5*spacing, 0.5*spacing, 1.5*spacing], velocity: [-627858/999983*speed, 164119/999983*speed, 805983/999983*speed], radius: radius}
  - {id: g10, position: [1.5*spacing, 0.5*spacing, 1.5*spacing], velocity: [797822/999983*speed, -745993/999983*speed, 132249/999983*speed], radius: radius}
  - {id: g11, position: [2.5*spacing, 0.5*spacing, 1.5*spacing], velocity: [410022/999983*speed, 993323/999983*speed, 683661/999983*speed], radius: radius}
  - {id: g12, position: [0.5*spacing, 1.5*spacing, 1.5*spacing], velocity: [-196876/999983*speed, -561367/999983*speed, -788559/999983*speed], radius: radius}
  - {id: g13, position: [1.5*spacing, 1.5*spacing, 1.5*spacing], velocity: [-648692/999983*speed, 163415/999983*speed, 173766/999983*speed], radius: radius}
  - {id: g14, position: [2.5*spacing, 1.5*spacing, 1.5*spacing], velocity: [-935048/999983*speed, -37335/999983*speed, -994210/999983*speed], radius: radius}
  - {id: g15, position: [0.5*spacing, 2.5*spacing, 1.5*spacing], velocity: [-123948/999983*speed, -229472/999983*speed, 188097/999983*speed], radius: radius}
  - {id: g16, position: [1.5*spacing, 2.5*spacing, 1.5*spacing], velocity: [-545442/999983*speed, 25783/999983*speed, -200232/999983*speed], radius: radius}
  - {id: g17, position: [2.5*spacing, 2.5*spacing, 1.5*spacing], velocity: [804500/999983*speed, -258590/999983*speed, 686576/999983*speed], radius: radius}
  - {id: g18, position: [0.5*spacing, 0.5*spacing, 2.5*spacing], velocity: [677990/999983*speed, 915861/999983*speed, 778726/999983*speed], radius: radius}
  - {id: g19, position: [1.5*spacing, 0.5*spacing, 2.5*spacing], velocity: [909705/999983*speed, -280931/999983*speed, -710878/999983*speed], radius: radius}
  - {id: g20, position: [2.5*spacing, 0.5*spacing, 2.5*spacing], velocity: [-185772/999983*speed, 728485/999983*speed, 639109/999983*speed], radius: radius}
  - {id: g21, position: [0.5*spacing, 1.5*spacing, 2.5*spacing], velocity: [-163556/999983*speed, -135310/999983*speed, -882996/999983*speed], radius: radius}
  - {id: g22, position: [1.5*spacing, 1.5*spacing, 2.5*spacing], velocity: [-266577/999983*speed, -615941/999983*speed, 641240/999983*speed], radius: radius}
  - {id: g23, position: [2.5*spacing, 1.5*spacing, 2.5*spacing], velocity: [-72438/999983*speed, -744167/999983*speed, 952771/999983*speed], radius: radius}
  - {id: g24, position: [0.5*spacing, 2.5*spacing, 2.5*spacing], velocity: [-454536/999983*speed, -43277/999983*speed, -979179/999983*speed], radius: radius}
  - {id: g25, position: [1.5*spacing, 2.5*spacing, 2.5*spacing], velocity: [-237158/999983*speed, -609475/999983*speed, -367979/999983*speed], radius: radius}
  - {id: g26, position: [2.5*spacing, 2.5*spacing, 2.5*spacing], velocity: [873468/999983*speed, -16867/999983*speed, -63364/999983*speed], radius: radius}
walls:
  - {id: left, through: [[0, 0, 0], [0, side, 0], [0, 0, side]]}
  - {id: right, through: [[side, 0, 0], [side, side, 0], [side, 0, side]]}
  - {id: front, through: [[0, 0, 0], [0, 0, side], [side, 0, 0]]}
  - {id: back, through: [[0, side, 0], [0, side, side], [side, side, 0]]}
  - {id: bottom, through: [[0, 0, 0], [side, 0, 0], [0, side, 0]]}
  - {id: top, through: [[0, 0, side], [side, 0, side], [0, side, side]]}
