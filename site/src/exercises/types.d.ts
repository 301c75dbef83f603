/** Shapes from py/neighborlab/exercises, and what the browser stores about them. */

interface ExerciseTitle {
  name: string;
  title: string;
  figure: string;
}

interface LessonExercises {
  lesson: string;
  title: string;
  exercises: ExerciseTitle[];
}

/** What the reader may see before answering. */
interface Posed {
  kind: "prediction" | "target" | "calculation";
  question: string;
  hint: string;
  settings: Values;
  controls: string[];
  options?: Record<string, string>;
  label?: string;
}

type Outcome = "started" | "solved" | "revealed" | "shown";

interface Result {
  exercise: string;
  seed: number;
  outcome: Outcome;
  tries: number;
  hint: boolean;
  answer: string;
  time: string;
}
