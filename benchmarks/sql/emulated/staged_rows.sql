-- What each workspace should hold of one object.
select tenants.workspace_id, staged.* {{ "exclude (x__client_id)" if not is_shared }}
from raw.tenants as tenants
inner join stage.out_{{ table }} as staged on {{ "true" if is_shared else "tenants.client_id = staged.x__client_id" }}
