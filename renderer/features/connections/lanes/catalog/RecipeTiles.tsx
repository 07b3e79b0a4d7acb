import { Loader, Text } from '@mantine/core';
import { Globe, KeyRound, LogIn } from 'lucide-react';
import { type CSSProperties, type ReactNode, useId } from 'react';
import { Monogram } from '#renderer/ui/Monogram.tsx';
import { AUTH_LABELS, type RecipeSummary } from '#shared/contract/lanes.ts';
import '../lanes.css';
import './catalog.css';

const AUTH_ICONS = { none: Globe, oauth: LogIn, key: KeyRound };

interface Props {
  title: string;
  recipes: RecipeSummary[];
  featured?: boolean;
  /** The key of the recipe that is being added. */
  adding: string | null;
  onChoose: (recipe: RecipeSummary) => void;
}

/** Each recipe keeps one hue, so that the eye finds it again. */
function hueOf(key: string): number {
  return key.split('').reduce((hue, letter) => (hue * 31 + letter.charCodeAt(0)) % 360, 0);
}

export function RecipeMark({ recipe, size }: { recipe: RecipeSummary; size: number }): ReactNode {
  return (
    <span className="recipe-mark" style={{ '--hue': hueOf(recipe.key) } as CSSProperties}>
      <Monogram name={recipe.name} size={size} />
    </span>
  );
}

export function RecipeTiles({ title, recipes, featured, adding, onChoose }: Props): ReactNode {
  const heading = useId();
  if (recipes.length === 0) return null;
  return (
    <section className="recipes" aria-labelledby={heading} data-featured={featured}>
      <h3 id={heading}>{title}</h3>
      <div className="tiles">
        {recipes.map((recipe) => {
          const { key, name, description, auth, url } = recipe;
          const Icon = AUTH_ICONS[auth];
          return (
            <button
              key={key}
              type="button"
              className="tile recipe"
              title={url}
              aria-busy={adding === key}
              aria-disabled={adding !== null}
              onClick={() => adding === null && onChoose(recipe)}
            >
              <RecipeMark recipe={recipe} size={34} />
              <Text className="recipe-name" span fw={600} truncate>
                {name}
              </Text>
              <Text className="recipe-line" span size="xs" c="dimmed" truncate={!featured}>
                {description}
              </Text>
              <span className="recipe-auth">
                {adding === key ? <Loader size={12} /> : <Icon size={12} />}
                {adding === key ? 'Adding…' : AUTH_LABELS[auth]}
              </span>
            </button>
          );
        })}
      </div>
    </section>
  );
}
