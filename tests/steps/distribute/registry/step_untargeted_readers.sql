{{ outstage.untargeted_readers(ref("step_registry"), "shops") }}
