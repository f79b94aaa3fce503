{{ outstage.retired_locations(ref("outstage_locations"), ["shops"], "prod") }}
