# Sixteen discs start on a square lattice, with random velocities.
# `carom new gas --balls N` writes a gas of any size.
name: Gas of 16 discs
let:
  radius: 1
  spacing: 4
  side: 4*spacing
events: 1000
balls:
  - {id: g0, position: [0.5*spacing, 0.5*spacing], velocity: [402215/999983, 419349/999983], radius: radius}
  - {id: g1, position: [1.5*spacing, 0.5*spacing], velocity: [-495143/999983, -147690/999983], radius: radius}
  - {id: g2, position: [2.5*spacing, 0.5*spacing], velocity: [865868/999983, -943908/999983], radius: radius}
  - {id: g3, position: [3.5*spacing, 0.5*spacing], velocity: [-115898/999983, 559810/999983], radius: radius}
  - {id: g4, position: [0.5*spacing, 1.5*spacing], velocity: [-244544/999983, -433271/999983], radius: radius}
  - {id: g5, position: [1.5*spacing, 1.5*spacing], velocity: [-304159/999983, 719910/999983], radius: radius}
  - {id: g6, position: [2.5*spacing, 1.5*spacing], velocity: [-323241/999983, -355669/999983], radius: radius}
  - {id: g7, position: [3.5*spacing, 1.5*spacing], velocity: [-454942/999983, 794179/999983], radius: radius}
  - {id: g8, position: [0.5*spacing, 2.5*spacing], velocity: [712345/999983, 703622/999983], radius: radius}
  - {id: g9, position: [1.5*spacing, 2.5*spacing], velocity: [-627858/999983, 164119/999983], radius: radius}
  - {id: g10, position: [2.5*spacing, 2.5*spacing], velocity: [797822/999983, -745993/999983], radius: radius}
  - {id: g11, position: [3.5*spacing, 2.5*spacing], velocity: [410022/999983, 993323/999983], radius: radius}
  - {id: g12, position: [0.5*spacing, 3.5*spacing], velocity: [-196876/999983, -561367/999983], radius: radius}
  - {id: g13, position: [1.5*spacing, 3.5*spacing], velocity: [-648692/999983, 163415/999983], radius: radius}
  - {id: g14, position: [2.5*spacing, 3.5*spacing], velocity: [-935048/999983, -37335/999983], radius: radius}
  - {id: g15, position: [3.5*spacing, 3.5*spacing], velocity: [-123948/999983, -229472/999983], radius: radius}
walls:
  - {id: left, through: [[0, 0], [0, 1]]}
  - {id: right, through: [[side, 0], [side, 1]]}
  - {id: bottom, through: [[0, 0], [1, 0]]}
  - {id: top, through: [[0, side], [1, side]]}
