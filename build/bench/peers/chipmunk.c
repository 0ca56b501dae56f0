// Times Chipmunk2D on the trial that it reads from standard input, and prints its figures as JSON.
// It has no snapshots to time.
#include <chipmunk/chipmunk.h>
#include <jansson.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static double num(json_t *object, const char *key) { return json_number_value(json_object_get(object, key)); }

static cpVect vec(json_t *object, const char *key) {
  json_t *v = json_object_get(object, key);
  return cpv(num(v, "X"), num(v, "Y"));
}

static double now_us(void) {
  struct timespec t;
  clock_gettime(CLOCK_MONOTONIC, &t);
  return t.tv_sec * 1e6 + t.tv_nsec / 1e3;
}

static cpBody *add_body(cpSpace *space, json_t *b) {
  int fixed = json_is_true(json_object_get(b, "Static"));
  cpBody *body = cpSpaceAddBody(space, fixed ? cpBodyNewStatic() : cpBodyNew(0, 0));
  cpBodySetPosition(body, vec(b, "Position"));
  cpBodySetAngle(body, num(b, "Angle"));
  cpVect size = vec(b, "Size");
  cpShape *shape = num(b, "Shape") == 0 ? cpBoxShapeNew(body, size.x, size.y, 0) : cpCircleShapeNew(body, size.x / 2, cpvzero);
  // Chipmunk multiplies the two shapes' coefficients.
  cpShapeSetFriction(shape, sqrt(num(b, "Friction")));
  cpShapeSetElasticity(shape, sqrt(num(b, "Restitution")));
  cpSpaceAddShape(space, shape);
  if (!fixed) {
    cpShapeSetDensity(shape, num(b, "Density"));
    cpBodySetVelocity(body, vec(b, "Velocity"));
  }
  return body;
}

static void add_pins(cpSpace *space, json_t *joints, cpBody **made) {
  size_t i;
  json_t *j;
  json_array_foreach(joints, i, j) {
    cpConstraint *pin = cpPivotJointNew(made[(int)num(j, "A")], made[(int)num(j, "B")], vec(j, "AnchorA"));
    cpConstraintSetCollideBodies(cpSpaceAddConstraint(space, pin), cpFalse);
  }
}

int main(void) {
  json_t *trial = json_loadf(stdin, 0, NULL);
  if (!trial) return fprintf(stderr, "chipmunk: standard input is not JSON\n"), 2;
  json_t *bodies = json_object_get(trial, "Bodies");
  size_t count = json_array_size(bodies);
  int steps = num(trial, "Steps");
  cpBody **made = calloc(count, sizeof *made);
  double *fastest = calloc(steps, sizeof *fastest), total = 0;
  for (int run = 0; run < num(trial, "Runs"); run++) {
    cpSpace *space = cpSpaceNew();
    cpSpaceSetGravity(space, cpv(0, num(trial, "Gravity")));
    cpSpaceSetCollisionSlop(space, 0.005);
    size_t next = 0;
    for (int step = 0; step < steps; step++) {
      for (; next < count && num(json_array_get(bodies, next), "Step") == step; next++)
        made[next] = add_body(space, json_array_get(bodies, next));
      if (step == 0) add_pins(space, json_object_get(trial, "Joints"), made);
      double start = now_us();
      cpSpaceStep(space, 1.0 / 60);
      fastest[step] = fmin(run ? fastest[step] : INFINITY, now_us() - start);
    }
  }
  for (int step = 0; step < steps; step++) total += fastest[step];
  printf("{\"Step\":%f}\n", total / steps);
}
