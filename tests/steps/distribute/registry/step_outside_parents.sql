{{ outstage.outside_parents(ref("step_registry"), "shops") }}
