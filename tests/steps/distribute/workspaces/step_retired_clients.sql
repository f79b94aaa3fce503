{{ outstage.retired_clients(ref("outstage_workspaces"), ["shops", "paid"]) }}
