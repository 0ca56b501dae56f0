// Times Rapier's deterministic 2D build on the trial that it reads from standard input, and prints
// its figures as JSON.
import { readFileSync } from "node:fs";
import RAPIER from "@dimforge/rapier2d-deterministic-compat";

await RAPIER.init();
const trial = JSON.parse(readFileSync(0, "utf8"));

function addBody(world, b) {
  const desc = b.Static ? RAPIER.RigidBodyDesc.fixed() : RAPIER.RigidBodyDesc.dynamic();
  desc.setTranslation(b.Position.X, b.Position.Y).setRotation(b.Angle).setLinvel(b.Velocity.X, b.Velocity.Y);
  const body = world.createRigidBody(desc.setCanSleep(false));
  const shape = b.Shape === 0 ? RAPIER.ColliderDesc.cuboid(b.Size.X / 2, b.Size.Y / 2) : RAPIER.ColliderDesc.ball(b.Size.X / 2);
  world.createCollider(shape.setDensity(b.Density).setFriction(b.Friction).setRestitution(b.Restitution), body);
  return body;
}

function addPin(world, made, j) {
  const local = (i) => {
    const b = trial.Bodies[i], x = j.AnchorA.X - b.Position.X, y = j.AnchorA.Y - b.Position.Y;
    return { x: x * Math.cos(b.Angle) + y * Math.sin(b.Angle), y: y * Math.cos(b.Angle) - x * Math.sin(b.Angle) };
  };
  world.createImpulseJoint(RAPIER.JointData.revolute(local(j.A), local(j.B)), made[j.A], made[j.B], true).setContactsEnabled(false);
}

function admit(world, step) {
  const made = trial.Bodies.filter((b) => b.Step === step).map((b) => addBody(world, b));
  if (step === 0) for (const joint of trial.Joints ?? []) addPin(world, made, joint);
}

// World.step also walks every body on the JavaScript side; the pipeline alone is the engine's cost.
function advance(w) {
  w.physicsPipeline.step(w.gravity, w.integrationParameters, w.islands, w.broadPhase, w.narrowPhase,
    w.bodies, w.colliders, w.impulseJoints, w.multibodyJoints, w.ccdSolver);
}

// timed keeps the fastest time, in µs, of the work that has this name.
function timed(fastest, name, work) {
  const start = performance.now();
  const result = work();
  fastest.set(name, Math.min(fastest.get(name) ?? Infinity, (performance.now() - start) * 1000));
  return result;
}

const steps = new Map(), rollbacks = new Map(), sizes = new Map();

function rollBack(world, step) {
  const stop = world.takeSnapshot();
  sizes.set(step, stop.length);
  const again = timed(rollbacks, `${step}`, () => RAPIER.World.restoreSnapshot(stop));
  for (let i = 1; i <= trial.RollbackSteps; i++) {
    timed(rollbacks, `${step}+${i}`, () => {
      advance(again);
      if (i % trial.StopEvery === 0) again.takeSnapshot();
    });
    admit(again, step + i);
  }
  again.free();
}

for (let run = 0; run < trial.Runs; run++) {
  const world = new RAPIER.World({ x: 0, y: trial.Gravity });
  for (let step = 0; step < trial.Steps; step++) {
    admit(world, step);
    if (step % trial.RollbackEvery === trial.RollbackEvery / 2) rollBack(world, step);
    timed(steps, step, () => advance(world));
  }
  world.free();
}

const sum = (map) => [...map.values()].reduce((a, b) => a + b);
console.log(JSON.stringify({ Step: sum(steps) / steps.size, Rollback: sum(rollbacks) / sizes.size, Snapshot: sum(sizes) / sizes.size }));
