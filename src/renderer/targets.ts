import { CEFR_TARGETS, GRADE_TARGETS, type Target, targetLabel } from "../core/levels/target.ts";

export const targetItems = (targets: readonly Target[]) =>
  targets.map((value) => ({ value, label: targetLabel(value) }));

export const TARGET_GROUPS = [
  { group: "English learners (CEFR)", items: targetItems(CEFR_TARGETS) },
  { group: "US grades", items: targetItems(GRADE_TARGETS) },
];
