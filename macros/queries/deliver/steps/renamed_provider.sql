{# A rule: DataHub holds a dataset's events under another provider than the one in the settings. #}
{% macro renamed_provider(providers, ledger, events, route, provider) %}
    with
        held as (
            select provider as old_provider
            from {{ providers }} as providers
            where
                {{ outstage.matching(route) }}
                and provider <> {{ outstage.literal(provider) }}
                and exists (select 1 from {{ ledger }} as ledger where {{ outstage.matching(route) }})
        ),

        stored as (
            select {{ outstage.delete_all_command() }} as command
            from {{ events }} as events
            where dataset = {{ outstage.literal(route.dataset) }} and exists (select 1 from held)
            group by dataset
        )

    select
        'provider_changed' as code,
        {{ outstage.literal(route.dataset) }} as subject,
        {{ outstage.say(
            "DataHub holds its events under '{old_provider}', so sending as '{new_provider}' would count them twice."
            ~ " Set deliver.provider back to '{old_provider}'. To rename it, first remove the events there under that"
            ~ " setting: {removal}outstage resend {name} --rejected",
            new_provider=outstage.literal(provider),
            removal="coalesce(command || ' && ', '')",
            name=outstage.literal(route.dataset),
        ) }} as message
    from held
    left join stored on true
{% endmacro %}
