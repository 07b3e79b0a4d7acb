import { Button, Group, Text } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { change, useRead } from '#renderer/app/queries.ts';
import { FilterInput } from '#renderer/ui/FilterInput.tsx';
import { Loaded } from '#renderer/ui/Loaded.tsx';
import { Notice } from '#renderer/ui/Notice.tsx';
import { ServerText } from '#renderer/ui/ServerText.tsx';
import {
  AUTH_LABELS,
  type Catalog,
  CATEGORIES,
  type RecipeSummary,
} from '#shared/contract/lanes.ts';
import { type CommunityServer, SEARCH_CHARACTERS } from '#shared/contract/registry.ts';
import { CommunityResults } from '../../../registry/CommunityResults.tsx';
import { InstallEntry } from '../../../registry/InstallEntry.tsx';
import { AddError } from '../AddError.tsx';
import type { LaneProps } from '../lane.ts';
import { SelfService } from '../SelfService.tsx';
import { useAddServer } from '../useAddServer.ts';
import { KeyForm } from './KeyForm.tsx';
import { RecipeTiles } from './RecipeTiles.tsx';

interface ResultsProps {
  recipes: RecipeSummary[];
  adding: string | null;
  onChoose: (recipe: RecipeSummary) => void;
}

/** Those that hold every word. A match in the name comes first. */
function matching(recipes: RecipeSummary[], query: string): RecipeSummary[] {
  const words = query.toLowerCase().split(/\s+/);
  const holdsAll = (text: string): boolean =>
    words.every((word) => text.toLowerCase().includes(word));
  return recipes
    .filter(({ key, name, description, category, auth }) =>
      holdsAll(`${key} ${name} ${description} ${category} ${AUTH_LABELS[auth]}`),
    )
    .sort((a, b) => Number(holdsAll(b.name)) - Number(holdsAll(a.name)));
}

function Browse({ recipes, ...tiles }: ResultsProps): ReactNode {
  const featured = recipes.filter((recipe) => recipe.featured);
  return (
    <>
      <RecipeTiles {...tiles} title="Featured" featured recipes={featured} />
      {CATEGORIES.map((category) => (
        <RecipeTiles
          {...tiles}
          key={category}
          title={category}
          recipes={recipes.filter((recipe) => recipe.category === category)}
        />
      ))}
    </>
  );
}

function CatalogMatches({
  query,
  recipes,
  onLane,
  ...tiles
}: ResultsProps & Pick<LaneProps, 'onLane'> & { query: string }): ReactNode {
  const matches = matching(recipes, query);
  if (matches.length > 0)
    return <RecipeTiles {...tiles} title="In the catalog" recipes={matches} />;
  return (
    <Group justify="space-between">
      <Text c="dimmed">Nothing in the catalog matches.</Text>
      <Button variant="default" onClick={() => onLane('custom')}>
        Add a server by URL
      </Button>
    </Group>
  );
}

function Recipes({ catalog, ...lane }: LaneProps & { catalog: Catalog }): ReactNode {
  const [query, setQuery] = useState('');
  const [chosen, setChosen] = useState<RecipeSummary | null>(null);
  const [entry, setEntry] = useState<CommunityServer | null>(null);
  const addition = useAddServer(lane);
  if (entry) return <InstallEntry {...lane} server={entry} onBack={() => setEntry(null)} />;
  if (chosen?.auth === 'key') {
    return <KeyForm {...lane} recipe={chosen} onBack={() => setChosen(null)} />;
  }

  function onChoose(recipe: RecipeSummary): void {
    setChosen(recipe);
    addition.reset();
    if (recipe.auth === 'key') return;
    const input = { ...lane.scope, recipe: recipe.key };
    void addition.run({ add: () => change('catalog.add', input), oauth: recipe.auth === 'oauth' });
  }

  const adding = addition.pending && chosen ? chosen.key : null;
  const results = { recipes: catalog.recipes, adding, onChoose };
  return (
    <div className="catalog">
      <FilterInput
        aria-label="Search servers"
        placeholder="Search the catalog and the community registry"
        maxLength={SEARCH_CHARACTERS}
        autoFocus
        data-autofocus
        value={query}
        onChange={setQuery}
      />
      <AddError error={addition.error} onUnlocked={addition.reset} />
      <div className="catalog-results">
        {catalog.skipped.map(({ file, reason }) => (
          <Notice key={file} tone="warning">
            <ServerText>{reason}</ServerText>
          </Notice>
        ))}
        {query.trim() === '' ? (
          <Browse {...results} />
        ) : (
          <>
            <CatalogMatches {...results} query={query.trim()} onLane={lane.onLane} />
            <CommunityResults query={query.trim()} onChoose={setEntry} />
          </>
        )}
      </div>
    </div>
  );
}

export function CatalogLane(lane: LaneProps): ReactNode {
  const list = useRead('catalog.list', {});
  return (
    <SelfService onLane={lane.onLane}>
      <Loaded read={list}>{(catalog) => <Recipes {...lane} catalog={catalog} />}</Loaded>
    </SelfService>
  );
}
